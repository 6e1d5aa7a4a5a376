package dev.penstock.plan;

import java.io.Serializable;
import java.util.List;

/** A job as a graph. A node's id is its index, and its inputs come before it. Serializable if its functions are. */
public record Plan(List<Node> nodes) implements Serializable {
    /** Copies the list. */
    public Plan {
        nodes = List.copyOf(nodes);
    }
}
