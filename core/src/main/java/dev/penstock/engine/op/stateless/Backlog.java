package dev.penstock.engine.op.stateless;

import dev.penstock.operator.Flow;
import dev.penstock.operator.Receiver;
import java.util.ArrayDeque;

/** Items that reached an operator while it was paused. They count against the task's overflow limit. */
public final class Backlog {
    private record Arrival(Object item, long timestamp) {}

    private final ArrayDeque<Arrival> arrivals = new ArrayDeque<>(0);
    private final Flow flow;

    /** Creates an empty backlog. */
    public Backlog(Flow flow) {
        this.flow = flow;
    }

    /** Adds an item behind the others. */
    public void add(Object item, long timestamp) {
        arrivals.add(new Arrival(item, timestamp));
        flow.hold(1);
    }

    /** The number of items. */
    public int size() {
        return arrivals.size();
    }

    /** Hands the items over, oldest first, while the flow has room. A receiver that pauses has used that room up. */
    public void drainTo(Receiver receiver) {
        while (!arrivals.isEmpty() && flow.take()) {
            Arrival arrival = arrivals.removeFirst();
            flow.hold(-1);
            receiver.item(arrival.item, arrival.timestamp);
        }
    }
}
