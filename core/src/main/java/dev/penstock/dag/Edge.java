package dev.penstock.dag;

import static java.util.Objects.requireNonNull;

import dev.penstock.function.Fn;
import dev.penstock.operator.Routing;
import dev.penstock.plan.Link;
import org.jspecify.annotations.Nullable;

/**
 * Carries items from one vertex to another. By default each item goes to any one processor of the destination. Routing
 * spans all members, unless the edge is {@link #local}.
 */
public final class Edge {
    final Vertex source;
    final int sourceOrdinal;
    final Vertex destination;
    final int destinationOrdinal;

    /** Null for the default, which leaves the choice to the engine. */
    @Nullable
    Routing routing;

    int priority;
    boolean local;

    /** The first half of an edge. */
    public static final class Start {
        private final Vertex source;
        private final int ordinal;

        Start(Vertex source, int ordinal) {
            this.source = requireNonNull(source);
            this.ordinal = ordinal;
        }

        /** Ends the edge at a vertex's inbound ordinal 0. */
        public Edge to(Vertex destination) {
            return to(destination, 0);
        }

        /** Ends the edge at one of a vertex's inbound ordinals, which count from 0 without gaps. */
        public Edge to(Vertex destination, int destinationOrdinal) {
            return new Edge(source, ordinal, requireNonNull(destination), destinationOrdinal);
        }
    }

    private Edge(Vertex source, int sourceOrdinal, Vertex destination, int destinationOrdinal) {
        this.source = source;
        this.sourceOrdinal = sourceOrdinal;
        this.destination = destination;
        this.destinationOrdinal = destinationOrdinal;
    }

    /** An edge with ordinal 0 at both ends. */
    public static Edge between(Vertex source, Vertex destination) {
        return from(source).to(destination);
    }

    /** Starts an edge at a vertex's outbound ordinal 0. */
    public static Start from(Vertex source) {
        return from(source, 0);
    }

    /** Starts an edge at one of a vertex's outbound ordinals, which count from 0 without gaps. */
    public static Start from(Vertex source, int ordinal) {
        if (ordinal < 0) {
            throw new IllegalArgumentException(
                    "Vertex " + source + " cannot have the outbound ordinal " + ordinal + ". They count from 0.");
        }
        return new Start(source, ordinal);
    }

    /** Sends all items of a key to one processor. Keys compare by content and must not be null. */
    public <T> Edge partitioned(Fn<? super T, ?> key) {
        return route(Routing.byKey(key));
    }

    /** Sends all items to the processor with index 0. */
    public Edge allToOne() {
        return route(Routing.TO_ONE);
    }

    /** Sends each item to every processor. */
    public Edge broadcast() {
        return route(Routing.BROADCAST);
    }

    /** Connects each processor with as few others as possible: at equal parallelism, with the one of its own index. */
    public Edge isolated() {
        return route(Routing.ISOLATED);
    }

    /** Deals the items out over all processors in turn, also where the engine would fuse the two vertices. */
    public Edge roundRobin() {
        return route(Routing.ROUND_ROBIN);
    }

    /** Routes among the processors of the sender's own member, as if there were no others. */
    public Edge local() {
        local = true;
        return this;
    }

    /** Has the destination read edges with a lower number to their end before this one. The default is 0. */
    public Edge priority(int priority) {
        this.priority = priority;
        return this;
    }

    boolean carriesFailures() {
        return sourceOrdinal == Link.FAILURES;
    }

    private Edge route(Routing routing) {
        this.routing = routing;
        return this;
    }

    @Override
    public String toString() {
        return "edge from " + source + " to " + destination;
    }
}
