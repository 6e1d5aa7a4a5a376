package dev.penstock.plan;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/** A job as a graph. A node's id is its index, and its inputs come before it. Serializable if its functions are. */
public record Plan(List<Node> nodes) implements Serializable {
    /** Copies the list. */
    public Plan {
        nodes = List.copyOf(nodes);
    }

    /** This plan for a cluster, with each parallelism counting for the whole job. */
    public Plan forMembers(int members) {
        List<Node> sized = new ArrayList<>();
        for (Node node : nodes) {
            sized.add(
                    node.perMember()
                            ? new Node(node.step(), node.inputs(), node.name(), node.parallelism() * members)
                            : node);
        }
        return new Plan(sized);
    }
}
