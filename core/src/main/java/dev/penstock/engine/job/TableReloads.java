package dev.penstock.engine.job;

import dev.penstock.engine.checkpoint.Manifest;
import dev.penstock.engine.checkpoint.Section;
import dev.penstock.engine.op.join.HashJoinStep;
import dev.penstock.engine.op.source.SourceStep;
import dev.penstock.plan.Link;
import dev.penstock.planner.PlannedStage;
import dev.penstock.storage.CheckpointException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Keeps the table of a hash join in step with the stages that fill it. If one of those starts afresh and the table stays, it gets
 * its rows twice. If the table starts afresh and they stay, it gets none. So either all of them keep their state, or none does.
 */
record TableReloads(List<PlannedStage> stages) {
    /** Given a stored checkpoint and what a job would keep of it, drops whatever else must go for tables to load again. */
    Manifest complete(Manifest stored, Manifest kept) {
        Set<String> hadState = stagesOf(stored);
        Set<String> hasState = stagesOf(kept);
        BitSet afresh = new BitSet();
        for (PlannedStage stage : stages) {
            boolean alwaysSaves = stage.step() instanceof SourceStep || stage.step() instanceof HashJoinStep;
            afresh.set(stage.id(), !isAmong(stage, hasState) && (alwaysSaves || isAmong(stage, hadState)));
        }
        BitSet reloading = new BitSet();
        for (int before = -1; before != reloading.cardinality(); ) {
            before = reloading.cardinality();
            for (PlannedStage join : stages) {
                if (join.step() instanceof HashJoinStep
                        && (afresh.get(join.id()) || feeders(join).intersects(afresh))) {
                    reloading.set(join.id());
                    feeders(join).stream()
                            .mapToObj(stages::get)
                            .filter(feeder -> isAmong(feeder, hasState))
                            .forEach(feeder -> {
                                checkFeedsOnlyTables(feeder, join);
                                afresh.set(feeder.id());
                            });
                }
            }
        }
        List<Section> sections = new ArrayList<>(kept.sections());
        sections.removeIf(section -> isOfAny(afresh, section)
                || (isOfAny(reloading, section) && section.table().equals(HashJoinStep.SAVED_TABLE)));
        return new Manifest(kept.runId(), kept.completed(), kept.stages(), sections);
    }

    private static Set<String> stagesOf(Manifest manifest) {
        return manifest.sections().stream().map(Section::stage).collect(Collectors.toSet());
    }

    private static boolean isAmong(PlannedStage stage, Set<String> stateIds) {
        return stage.state() != null && stateIds.contains(stage.state().id());
    }

    private boolean isOfAny(BitSet ids, Section section) {
        return ids.stream().anyMatch(id -> isAmong(stages.get(id), Set.of(section.stage())));
    }

    /** The stages that lead to a join's table. */
    private BitSet feeders(PlannedStage join) {
        BitSet feeders = new BitSet();
        feeders.set(join.node().inputs().get(HashJoinStep.TABLE).from());
        for (int id = feeders.length() - 1; id >= 0; id = feeders.previousSetBit(id - 1)) {
            stages.get(id).node().inputs().forEach(link -> feeders.set(link.from()));
        }
        return feeders;
    }

    /** A stage whose results also reach a sink in another way would repeat them there, which only the user can allow. */
    private void checkFeedsOnlyTables(PlannedStage feeder, PlannedStage join) {
        BitSet reached = new BitSet();
        reached.set(feeder.id());
        for (PlannedStage stage : stages) {
            for (Link link : stage.node().inputs()) {
                boolean isTable = stage.step() instanceof HashJoinStep && link.ordinal() == HashJoinStep.TABLE;
                if (reached.get(link.from()) && link.port() >= Link.MAIN && !isTable) {
                    reached.set(stage.id());
                }
            }
            if (reached.get(stage.id()) && stage.step().isTerminal()) {
                throw new CheckpointException(
                        "The table of stage \"" + join.name() + "\" must be loaded again, for which stage \""
                                + feeder.name() + "\" must start afresh. But that also leads to \"" + stage.name()
                                + "\", which would get its items again. To allow that, use JobConfig.discardState(\""
                                + feeder.name() + "\").");
            }
        }
    }
}
