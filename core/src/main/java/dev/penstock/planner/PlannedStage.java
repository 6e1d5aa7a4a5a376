package dev.penstock.planner;

import dev.penstock.plan.Link;
import dev.penstock.plan.Node;
import dev.penstock.plan.Step;
import dev.penstock.plan.Traits;
import org.jspecify.annotations.Nullable;

/**
 * A node with what the planner has worked out about it.
 *
 * @param id its index in the plan
 * @param name its name, unique in the job
 * @param input the traits of its inputs taken together
 * @param state what identifies its state; null if it has none or the job takes no checkpoints
 * @param maxLeadMillis how far ahead of the wall clock its event time can rightly be
 */
public record PlannedStage(
        int id,
        Node node,
        String name,
        Traits input,
        Traits output,
        Priorities priorities,
        @Nullable StateId state,
        long maxLeadMillis) {
    /** The node's step. */
    public Step step() {
        return node.step();
    }

    /** The traits of one of its outputs. */
    public Traits port(int port) {
        return switch (port) {
            case Link.FAILURES -> new Traits(output.bounded() && input.bounded(), false, false);
            case Link.LATE -> new Traits(input.bounded(), false, false);
            default -> output;
        };
    }
}
