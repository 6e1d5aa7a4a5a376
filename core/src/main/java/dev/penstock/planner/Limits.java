package dev.penstock.planner;

import dev.penstock.engine.op.sort.LimitStep;
import dev.penstock.plan.Link;
import dev.penstock.plan.Node;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** Works out which sources a limit ends: those from which every way to a sink leads through a limit that is reached. */
public final class Limits {
    private final BitSet sinks = new BitSet();
    private final BitSet limits = new BitSet();
    private final List<BitSet> inputs = new ArrayList<>();

    /** Keeps only the shape of a plan. It outlives its job, and must not hold on to the job's functions. */
    public Limits(List<Node> nodes) {
        for (Node node : nodes) {
            sinks.set(inputs.size(), node.step().isTerminal());
            limits.set(inputs.size(), node.step() instanceof LimitStep);
            BitSet feeders = new BitSet();
            for (Link link : node.inputs()) {
                feeders.set(link.from());
            }
            inputs.add(feeders);
        }
    }

    /** The ids of the stages whose output can still matter, given the ids of the limits that are reached. */
    public BitSet needed(IntPredicate isReached) {
        BitSet needed = (BitSet) sinks.clone();
        for (int id = needed.length() - 1; id >= 0; id = needed.previousSetBit(id - 1)) {
            if (!(limits.get(id) && isReached.test(id))) {
                needed.or(inputs.get(id));
            }
        }
        return needed;
    }

    /** A source that goes on even when every limit is reached. Null if the job can end. */
    public static @Nullable Node endlessSource(List<Node> nodes) {
        BitSet needed = new Limits(nodes).needed(limit -> true);
        for (int id = needed.nextSetBit(0); id >= 0; id = needed.nextSetBit(id + 1)) {
            if (isEndlessSource(nodes.get(id))) {
                return nodes.get(id);
            }
        }
        return null;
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
        upstream.and(new Limits(nodes).needed(id -> id == limit));
        return upstream.stream().noneMatch(id -> isEndlessSource(nodes.get(id)));
    }

    private static boolean isEndlessSource(Node node) {
        return node.inputs().isEmpty() && !node.step().output(List.of()).bounded();
    }
}
