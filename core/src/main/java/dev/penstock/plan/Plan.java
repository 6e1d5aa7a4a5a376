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

    /** This plan as one member of a cluster runs it, with each parallelism counting for the whole job. */
    public Plan forMember(int member, int members) {
        List<Node> sized = new ArrayList<>();
        for (Node node : nodes) {
            int parallelism = node.parallelism() * (node.perMember() ? members : 1);
            sized.add(new Node(node.step().forMember(member, members), node.inputs(), node.name(), parallelism));
        }
        return new Plan(sized);
    }
}
