package dev.penstock.planner;

import dev.penstock.engine.op.sink.SinkStep;
import dev.penstock.io.Sinks;
import dev.penstock.operator.Routing;
import dev.penstock.plan.Link;
import dev.penstock.plan.Node;
import dev.penstock.plan.Plan;
import dev.penstock.plan.Step;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Predicate;

/** The stages whose results nothing reads. Failures and late events are not results. */
public final class UnreadResults {
    private UnreadResults() {}

    /** The ids of those stages. */
    static BitSet find(List<Node> nodes) {
        BitSet unread = new BitSet();
        for (int id = 0; id < nodes.size(); id++) {
            unread.set(id, !nodes.get(id).step().isTerminal());
            for (Link link : nodes.get(id).inputs()) {
                if (link.port() >= Link.MAIN) {
                    unread.clear(link.from());
                }
            }
        }
        return unread;
    }

    /** Drops the results of the stages that an observer, such as {@code collect}, asks only for failures or late events. */
    public static Plan dropBefore(Plan plan, Predicate<Step> isObserver) {
        List<Node> nodes = new ArrayList<>(plan.nodes());
        BitSet observed = new BitSet();
        for (int id = nodes.size() - 1; id >= 0; id--) {
            if (observed.get(id) || isObserver.test(nodes.get(id).step())) {
                nodes.get(id).inputs().forEach(link -> observed.set(link.from()));
            }
        }
        observed.and(find(nodes));
        for (int id : observed.stream().toArray()) {
            Link results = new Link(id, Link.MAIN, 0, Routing.FORWARD, 0);
            nodes.add(new Node(new SinkStep(Sinks.noop()), List.of(results), null, 0));
        }
        return new Plan(nodes);
    }
}
