package dev.penstock.dag;

import static java.util.Objects.requireNonNull;

import dev.penstock.function.SupplierFn;
import dev.penstock.plan.Plan;
import dev.penstock.planner.PlanText;
import java.util.ArrayList;
import java.util.List;

/**
 * A job as a directed acyclic graph. Build it on one thread; submit it any number of times.
 *
 * <pre>{@code
 * Dag dag = new Dag();
 * Vertex read = dag.newVertex("read", Processors.readList("words"));
 * Vertex count = dag.newVertex("count", Processors.groupAndAccumulate(() -> 0L, (n, word) -> n + 1));
 * Vertex write = dag.newVertex("write", Processors.writeMap("counts"));
 * dag.edge(between(read, count).partitioned(word -> word)).edge(between(count, write));
 * }</pre>
 */
public final class Dag {
    private final List<Vertex> vertices = new ArrayList<>();
    private final List<Edge> edges = new ArrayList<>();

    /** Adds a vertex whose processors a function makes, such as a constructor. */
    public Vertex newVertex(String name, SupplierFn<? extends Processor> processor) {
        return newVertex(name, ProcessorSupplier.of(processor));
    }

    /** Adds a vertex that has the same supplier on every member. */
    public Vertex newVertex(String name, ProcessorSupplier supplier) {
        return newVertex(name, ProcessorMetaSupplier.of(supplier));
    }

    /** Adds a vertex that has a supplier for each member. */
    public Vertex newVertex(String name, ProcessorMetaSupplier supplier) {
        Vertex vertex = new Vertex(name, supplier);
        vertices.add(vertex);
        return vertex;
    }

    /** Adds an edge between two of this graph's vertices. */
    public Dag edge(Edge edge) {
        edges.add(requireNonNull(edge));
        return this;
    }

    /** Describes how the graph would run on this machine: which vertices are fused, and where items change tasks. */
    public String explain() {
        return PlanText.explain(toPlan());
    }

    /** The graph in Graphviz's DOT language. */
    public String toDotString() {
        return PlanText.toDot(toPlan());
    }

    /**
     * Internal: the plan that a host runs.
     *
     * @throws IllegalArgumentException if the graph is malformed; the message names the vertex
     */
    public Plan toPlan() {
        return new Translation(new Graph(vertices, edges)).plan();
    }
}
