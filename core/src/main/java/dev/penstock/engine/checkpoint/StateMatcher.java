package dev.penstock.engine.checkpoint;

import dev.penstock.codec.StoredNames;
import dev.penstock.plan.StateId;
import dev.penstock.storage.CheckpointException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Decides what of a stored checkpoint a plan takes over. State is claimed exactly, discarded by name, or refused. */
final class StateMatcher {
    private StateMatcher() {}

    /**
     * The manifest of the stored state that the plan's stages claim. It still describes that state as it was written, so
     * the former code can take it back if the new code fails before its first checkpoint.
     */
    static Manifest match(Manifest stored, List<StateId> stages, Set<String> discarded, Map<String, Class<?>> renamed) {
        Map<String, StateId> planned = new HashMap<>();
        for (StateId stage : stages) {
            planned.put(stage.id(), stage);
        }
        Set<String> withState = new HashSet<>();
        for (Section section : stored.sections()) {
            withState.add(section.stage());
        }
        Set<String> claimed = new HashSet<>();
        StringJoiner problems = new StringJoiner("\n");
        for (StateId old : stored.stages()) {
            if (withState.contains(old.id()) && !discarded.contains(old.name())) {
                String problem = problem(old, planned.get(old.id()), renamed);
                if (problem != null) {
                    problems.add("The checkpoint holds state of stage \"" + old.name() + "\" (" + old.signature()
                            + "), but " + problem + ". To go on without that state, use JobConfig.discardState(\""
                            + old.name() + "\").");
                }
                claimed.add(old.id());
            }
        }
        if (problems.length() > 0) {
            throw new CheckpointException(problems.toString());
        }
        List<Section> kept = new ArrayList<>(stored.sections());
        kept.removeIf(section -> !claimed.contains(section.stage()));
        List<StateId> described = new ArrayList<>(stored.stages());
        described.removeIf(stage -> !claimed.contains(stage.id()));
        return new Manifest(stored.runId(), false, described, kept);
    }

    private static @Nullable String problem(StateId old, @Nullable StateId now, Map<String, Class<?>> renamed) {
        if (now == null) {
            return old.id().startsWith("name:")
                    ? "no stage has that name now"
                    : "no stage claims it: an unnamed stage is known by its place among the stateful stages, which changed";
        }
        if (!now.signature().equals(old.signature())) {
            return "the stage is now " + now.signature();
        }
        if (old.keyType() == null || now.keyType() == null) {
            return null;
        }
        Class<?> successor = renamed.get(old.keyType());
        boolean sameKeys = now.keyType().equals(successor == null ? old.keyType() : StoredNames.of(successor));
        return sameKeys
                ? null
                : "its keys were of " + old.keyType() + " and are now of " + now.keyType()
                        + " (if the class was only renamed, use JobConfig.renameClass)";
    }
}
