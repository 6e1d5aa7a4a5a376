package dev.penstock.planner;

import dev.penstock.operator.Traits;
import dev.penstock.plan.Link;
import dev.penstock.plan.Node;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * How a stage's inputs wait for each other.
 *
 * @param differ whether any waits for another
 * @param mustBuffer the ordinals that cannot simply be left unread while they wait
 */
public record Priorities(boolean differ, Set<Integer> mustBuffer) {
    /**
     * Works out the priorities of a node, given the traits of its links.
     *
     * @throws IllegalArgumentException if an input would wait for one that never ends
     */
    static Priorities of(List<Node> nodes, int id, List<Traits> inputs) {
        List<Link> links = nodes.get(id).inputs();
        int last = Integer.MIN_VALUE;
        for (Link link : links) {
            last = Math.max(last, link.priority());
        }
        boolean differ = false;
        for (int i = 0; i < links.size(); i++) {
            differ |= links.get(i).priority() < last;
            if (links.get(i).priority() < last && !inputs.get(i).bounded()) {
                throw new IllegalArgumentException("would never read its other inputs, because input "
                        + links.get(i).ordinal() + " has priority over them and never ends.");
            }
        }
        Set<Integer> mustBuffer = new HashSet<>();
        for (int i = 0; differ && i < links.size(); i++) {
            if (liesOnLoop(nodes, id, i)) {
                mustBuffer.add(links.get(i).ordinal());
            }
        }
        return new Priorities(differ, mustBuffer);
    }

    /**
     * Whether the two ends of a link are also connected without it, in any direction. Only then can leaving it unread
     * stall what its reader waits for: backpressure travels up a graph, and starvation down. A diamond is the simplest
     * case; two joins that each wait for the other's unread input are another.
     */
    private static boolean liesOnLoop(List<Node> nodes, int id, int input) {
        int[] groups = new int[nodes.size()];
        Arrays.setAll(groups, node -> node);
        for (int node = 0; node < nodes.size(); node++) {
            List<Link> links = nodes.get(node).inputs();
            for (int i = 0; i < links.size(); i++) {
                if (node != id || i != input) {
                    groups[PaceGroups.root(groups, node)] =
                            PaceGroups.root(groups, links.get(i).from());
                }
            }
        }
        return PaceGroups.root(groups, id)
                == PaceGroups.root(groups, nodes.get(id).inputs().get(input).from());
    }
}
