package dev.penstock.planner;

import dev.penstock.engine.op.stateless.StatelessStep;
import dev.penstock.plan.Link;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Follows where streams lose their event time without the user having said so, as in a merge with one that has none. */
final class TimeLosses {
    private final List<PlannedStage> stages;

    /** For each stage whose results have lost their time, a sentence that says where. */
    private final Map<Integer, String> losses = new HashMap<>();

    /** Follows a list of stages as it grows. */
    TimeLosses(List<PlannedStage> stages) {
        this.stages = stages;
    }

    /** Why a stage with these inputs cannot have a TTL. Null if it can. */
    @Nullable
    String ttlRefusal(List<Link> inputs) {
        String loss = inherited(inputs);
        return loss == null
                ? null
                : "would count its TTL by the wall clock, and not in event time. " + loss
                        + " Give those items timestamps or, if the wall clock is meant, call withoutTimestamps() before the stage.";
    }

    /** Says where one of a stage's inputs has lost its time. Null if none has. */
    private @Nullable String inherited(List<Link> inputs) {
        for (Link link : inputs) {
            if (link.port() >= Link.MAIN && losses.containsKey(link.from())) {
                return losses.get(link.from());
            }
        }
        return null;
    }

    /** Says where the inputs of a stage, taken together, lose the time that some of their items had. Null if they do not. */
    @Nullable
    String before(String stage, List<Link> inputs) {
        Link untimed = null;
        boolean anyTimed = false;
        for (Link link : inputs) {
            anyTimed |= isTimed(link);
            untimed = isTimed(link) ? untimed : link;
        }
        return anyTimed && untimed != null
                ? "Event time is lost where \"" + stage + "\" takes in " + origin(untimed)
                        + ", which has no timestamps."
                : inherited(inputs);
    }

    /** Takes note of the stage that was planned last. */
    void add(PlannedStage stage) {
        if (stage.output().timed() || stage.step() instanceof StatelessStep.DropTime) {
            return;
        }
        List<Link> inputs = new ArrayList<>();
        for (Link link : stage.node().inputs()) {
            if (stage.step().readsTime(link.ordinal())) {
                inputs.add(link);
            }
        }
        String loss = stage.input().timed()
                ? "Event time is lost in \"" + stage.name() + "\", whose results have no timestamps."
                : before(stage.name(), inputs);
        if (loss != null) {
            losses.put(stage.id(), loss);
        }
    }

    private boolean isTimed(Link link) {
        return stages.get(link.from()).port(link.port()).timed();
    }

    /** Names where a stream without timestamps begins. */
    private String origin(Link untimed) {
        Link link = untimed;
        PlannedStage stage = stages.get(link.from());
        while (link.port() >= Link.MAIN && !stage.node().inputs().isEmpty() && !isTimed(first(stage))) {
            link = first(stage);
            stage = stages.get(link.from());
        }
        String kind = switch (link.port()) {
            case Link.FAILURES -> "the failures of";
            case Link.LATE -> "the late events of";
            default -> stage.node().inputs().isEmpty() ? "the source" : "the stage";
        };
        return kind + " \"" + stage.name() + "\"";
    }

    private static Link first(PlannedStage stage) {
        return stage.node().inputs().get(0);
    }
}
