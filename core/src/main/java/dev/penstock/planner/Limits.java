package dev.penstock.planner;

import dev.penstock.engine.op.sort.LimitStep;
import dev.penstock.plan.Link;
import dev.penstock.plan.Node;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** Works out which sources a limit ends: those from which every way to a sink leads through a limit that is reached. */
public final class Limits {
    private Limits() {}

    /** The ids of the stages whose output can still matter, given the ids of the limits that are reached. */
    public static BitSet needed(List<Node> nodes, IntPredicate isReached) {
        BitSet needed = new BitSet();
        for (int id = nodes.size() - 1; id >= 0; id--) {
            Node node = nodes.get(id);
            if (node.step().isTerminal()) {
                needed.set(id);
            }
            if (needed.get(id) && !(node.step() instanceof LimitStep && isReached.test(id))) {
                node.inputs().forEach(link -> needed.set(link.from()));
            }
        }
        return needed;
    }

    /** A source that goes on even when every limit is reached. Null if the job can end. */
    public static @Nullable Node endlessSource(List<Node> nodes) {
        return needed(nodes, limit -> true).stream()
                .mapToObj(nodes::get)
                .filter(Limits::isEndlessSource)
                .findFirst()
                .orElse(null);
    }

    /** Whether a stage is a limit that by itself ends all endless sources before it, so that its output ends. */
    static boolean endsItsInput(List<Node> nodes, int limit) {
        if (!(nodes.get(limit).step() instanceof LimitStep)) {
            return false;
        }
        BitSet upstream = new BitSet();
        upstream.set(limit);
        for (int id = limit; id >= 0; id = upstream.previousSetBit(id - 1)) {
            for (Link link : nodes.get(id).inputs()) {
                upstream.set(link.from());
            }
        }
        upstream.and(needed(nodes, id -> id == limit));
        return upstream.stream().noneMatch(id -> isEndlessSource(nodes.get(id)));
    }

    private static boolean isEndlessSource(Node node) {
        return node.inputs().isEmpty() && !node.step().output(List.of()).bounded();
    }
}
