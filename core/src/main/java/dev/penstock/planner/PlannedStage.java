package dev.penstock.planner;

import dev.penstock.operator.Traits;
import dev.penstock.plan.Link;
import dev.penstock.plan.Node;
import dev.penstock.plan.StateId;
import dev.penstock.plan.Step;
import org.jspecify.annotations.Nullable;

/**
 * A node with what the planner has worked out about it.
 *
 * @param id its index in the plan
 * @param name its name, unique in the job
 * @param input the traits of its inputs taken together
 * @param state what identifies its state; null if it has none or the job takes no checkpoints
 * @param maxLeadMillis how far ahead of the wall clock its event time can rightly be
 * @param ttlRefusal if its input has lost its event time, why it cannot have a TTL, to follow the subject of a sentence
 */
public record PlannedStage(
        int id,
        Node node,
        String name,
        Traits input,
        Traits output,
        Priorities priorities,
        @Nullable StateId state,
        long maxLeadMillis,
        @Nullable String ttlRefusal) {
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
