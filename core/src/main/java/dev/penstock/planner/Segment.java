package dev.penstock.planner;

import java.util.List;

/**
 * A tree of fused operators, which each of its tasks runs as one call chain.
 *
 * @param units the operators, parents first; the first is the head
 */
public record Segment(int id, int parallelism, List<Unit> units) {
    /** Whether the segment's tasks need threads of their own. */
    public boolean mayBlock() {
        for (Unit unit : units) {
            if (unit.exchange() == null && unit.step().mayBlock()) {
                return true;
            }
        }
        return false;
    }

    /** The stage at the head. */
    public PlannedStage head() {
        return units.get(0).stage();
    }
}
