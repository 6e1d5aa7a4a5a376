package dev.penstock.engine.task;

import dev.penstock.engine.exchange.Channel;
import dev.penstock.engine.exchange.Inbox;
import dev.penstock.engine.op.source.TimeBoard;
import dev.penstock.io.Split;
import dev.penstock.planner.Segment;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How one task is connected to the rest of its execution.
 *
 * @param index the task's place among those of its segment
 * @param canGetItems false if no sender can route an item to the task
 * @param outputs for each exchange that the segment feeds, by id, the channels to the task's receivers
 * @param source what the task needs to read a source; null if its segment does not start with one
 */
public record TaskWiring(
        Environment environment,
        Segment segment,
        int index,
        boolean canGetItems,
        List<Inbox.Input> inputs,
        Map<Integer, List<Channel>> outputs,
        @Nullable SourceWiring source,
        Demand demand,
        Runnable wake) {

    /** All splits of a source, and the task's place on the board of event times. */
    public record SourceWiring(List<Split> splits, TimeBoard.Post post) {}
}
