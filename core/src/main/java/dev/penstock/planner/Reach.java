package dev.penstock.planner;

import dev.penstock.operator.Routing;
import dev.penstock.plan.Exchange;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** Works out which tasks can get any item. Behind an all-to-one edge only the first can, and the others must stay silent. */
public final class Reach {
    private Reach() {}

    /** For each segment, by id, the indexes of the tasks that read a source or that some sender can route an item to. */
    public static List<BitSet> of(Topology topology, int members) {
        List<BitSet> reached = new ArrayList<>();
        for (Segment segment : topology.segments()) {
            BitSet tasks = new BitSet();
            tasks.set(0, segment.head().node().inputs().isEmpty() ? segment.parallelism() : 0);
            reached.add(tasks);
        }
        for (Exchange exchange : topology.exchanges()) {
            int senders = topology.segments().get(exchange.fromSegment()).parallelism();
            int receivers = topology.segments().get(exchange.toSegment()).parallelism();
            Routing routing = exchange.routing();
            boolean onlyFirst = routing.kind() == Routing.Kind.TO_ONE || routing.kind() == Routing.Kind.FORWARD;
            BitSet from = reached.get(exchange.fromSegment());
            for (int sender = from.nextSetBit(0); sender >= 0; sender = from.nextSetBit(sender + 1)) {
                for (int receiver = 0; receiver < receivers; receiver++) {
                    if (routing.connects(sender, senders, receiver, receivers, members)) {
                        reached.get(exchange.toSegment()).set(receiver);
                        if (onlyFirst) {
                            break;
                        }
                    }
                }
            }
        }
        return reached;
    }
}
