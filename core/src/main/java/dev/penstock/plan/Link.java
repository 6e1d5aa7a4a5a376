package dev.penstock.plan;

import dev.penstock.operator.Routing;
import java.io.Serializable;

/**
 * An edge into a node.
 *
 * @param from the id of the node whose items it carries
 * @param port which of that node's outputs it carries
 * @param ordinal which input of the receiving step it feeds; several links may share one
 * @param priority inputs with a lower number are read to their end first
 */
public record Link(int from, int port, int ordinal, Routing routing, int priority) implements Serializable {
    /** The port of a step's results. A step with several outputs numbers them from here. */
    public static final int MAIN = 0;

    /** The port of the items that a step failed on. */
    public static final int FAILURES = -1;

    /** The port of the events that came too late for a step. */
    public static final int LATE = -2;
}
