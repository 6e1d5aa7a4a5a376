package dev.penstock.planner;

import dev.penstock.plan.Exchange;

/**
 * Finds the sources that should keep pace with each other in event time: those whose timestamped items meet. Where an input
 * is read ahead of others, a source that waited for those others could wait for ever, so each then keeps its own pace.
 */
public final class PaceGroups {
    private PaceGroups() {}

    /** The group of each segment, by its id. */
    public static int[] of(Topology topology) {
        int[] groups = new int[topology.segments().size()];
        for (int id = 0; id < groups.length; id++) {
            groups[id] = id;
        }
        if (hasPriorities(topology)) {
            return groups;
        }
        for (Exchange exchange : topology.exchanges()) {
            if (exchange.timed()) {
                groups[root(groups, exchange.toSegment())] = root(groups, exchange.fromSegment());
            }
        }
        for (int id = 0; id < groups.length; id++) {
            groups[id] = root(groups, id);
        }
        return groups;
    }

    private static boolean hasPriorities(Topology topology) {
        for (PlannedStage stage : topology.stages()) {
            if (stage.priorities().differ()) {
                return true;
            }
        }
        return false;
    }

    static int root(int[] groups, int segment) {
        int root = segment;
        while (groups[root] != root) {
            root = groups[root];
        }
        return root;
    }
}
