package dev.penstock.planner;

import dev.penstock.engine.op.sort.LimitStep;
import dev.penstock.engine.op.sort.SortStep;
import dev.penstock.operator.Routing;
import dev.penstock.plan.Link;
import dev.penstock.plan.Node;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** What the planner does for sorts. */
final class Sorts {
    private Sorts() {}

    /** The nodes, with each sort that only limits read told to keep no more items than they pass. */
    static List<Node> withLimits(List<Node> nodes) {
        long[] wanted = new long[nodes.size()];
        for (Node node : nodes) {
            for (Link link : node.inputs()) {
                if (link.port() == Link.MAIN) {
                    long items = node.step() instanceof LimitStep step ? step.limit() : Long.MAX_VALUE;
                    wanted[link.from()] = Math.max(wanted[link.from()], items);
                }
            }
        }
        List<Node> limited = new ArrayList<>(nodes);
        for (int id = 0; id < nodes.size(); id++) {
            Node node = nodes.get(id);
            if (node.step() instanceof SortStep sort && wanted[id] > 0) {
                limited.set(
                        id,
                        new Node(
                                new SortStep(sort.order(), wanted[id]),
                                node.inputs(),
                                node.name(),
                                node.parallelism()));
            }
        }
        return limited;
    }

    /** The ids of the stages that pass on the order of a sort, and so must not spread their input over tasks. */
    static BitSet inOrder(List<PlannedStage> stages) {
        BitSet ordered = new BitSet();
        for (PlannedStage stage : stages) {
            List<Link> inputs = stage.node().inputs();
            boolean follows = inputs.size() == 1
                    && ordered.get(inputs.get(0).from())
                    && (stage.step() instanceof LimitStep
                            || inputs.get(0).routing().kind() == Routing.Kind.FORWARD);
            ordered.set(
                    stage.id(),
                    stage.step() instanceof SortStep
                            || (follows && !stage.step().isTerminal()));
        }
        return ordered;
    }
}
