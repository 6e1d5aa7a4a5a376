package dev.penstock.planner;

import dev.penstock.engine.op.source.SourceStep;
import dev.penstock.engine.op.source.TimestampStep;
import dev.penstock.operator.Routing;
import dev.penstock.plan.Link;
import java.util.BitSet;
import java.util.List;

/**
 * Finds the stages that must run in their source's tasks: those that derive watermarks, which are kept per split, and the
 * steps that lead to them. Behind a merge such a stage runs once for each source.
 */
final class SourcePins {
    private SourcePins() {}

    /** The ids of the pinned stages. */
    static BitSet find(List<PlannedStage> stages) {
        BitSet fusible = new BitSet();
        for (PlannedStage stage : stages) {
            fusible.set(stage.id(), stage.step() instanceof SourceStep || followsSources(stage, fusible));
        }
        BitSet pinned = new BitSet();
        for (int id = stages.size() - 1; id >= 0; id--) {
            PlannedStage stage = stages.get(id);
            if (stage.step() instanceof TimestampStep step && step.hasWatermarks()) {
                if (fusible.get(id)) {
                    pinned.set(id);
                } else if (!stage.input().bounded()) {
                    throw Planner.refusal(
                            stage.name(),
                            "cannot keep a watermark for each split of its endless source,"
                                    + " because a keyed stage, a join, rebalance, partition or setParallelism lies between them."
                                    + " Add the timestamps before that step.");
                }
            }
            for (Link link : stage.node().inputs()) {
                if (pinned.get(id) && !(stages.get(link.from()).step() instanceof SourceStep)) {
                    pinned.set(link.from());
                }
            }
        }
        return pinned;
    }

    private static boolean followsSources(PlannedStage stage, BitSet fusible) {
        boolean follows = stage.step().isChainable() && stage.node().parallelism() == 0;
        for (Link link : stage.node().inputs()) {
            follows &= link.routing().kind() == Routing.Kind.FORWARD && fusible.get(link.from());
        }
        return follows;
    }
}
