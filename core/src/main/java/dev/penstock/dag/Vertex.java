package dev.penstock.dag;

import static java.util.Objects.requireNonNull;

import dev.penstock.job.Failure;
import dev.penstock.plan.Link;
import dev.penstock.plan.Node;

/** A step of a {@link Dag}, which runs as one or more processors. */
public final class Vertex {
    private final String name;
    final ProcessorMetaSupplier supplier;

    /** The number of processors, or 0 for the engine's default. */
    int parallelism;

    boolean perMember;
    boolean isEndless;

    Vertex(String name, ProcessorMetaSupplier supplier) {
        if (name.isBlank()) {
            throw new IllegalArgumentException("A vertex's name must not be blank");
        }
        this.name = name;
        this.supplier = requireNonNull(supplier);
        this.parallelism = supplier instanceof BuiltIn builtIn ? builtIn.parallelism() : 0;
    }

    /** Sets the number of processors on each member. The default is one for each of the engine's threads. */
    public Vertex localParallelism(int processors) {
        parallelism = Node.checkParallelism(processors);
        perMember = true;
        return this;
    }

    /** Says that this source of your own never completes, so that a job which would wait for its end is refused. */
    public Vertex endless() {
        isEndless = true;
        return this;
    }

    /**
     * Starts an edge that carries a {@link Failure} for each item that this vertex throws on, which then no longer fails the
     * job: {@code dag.edge(parse.failures().to(log))}. It takes none of the vertex's outbound ordinals.
     */
    public Edge.Start failures() {
        return new Edge.Start(this, Link.FAILURES);
    }

    /** The name that errors, metrics and checkpoints know the vertex by. */
    public String getName() {
        return name;
    }

    @Override
    public String toString() {
        return '"' + name + '"';
    }
}
