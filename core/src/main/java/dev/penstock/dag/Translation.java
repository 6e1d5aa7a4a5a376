package dev.penstock.dag;

import static java.util.Objects.requireNonNull;

import dev.penstock.engine.op.source.SourceStep;
import dev.penstock.operator.Routing;
import dev.penstock.plan.Link;
import dev.penstock.plan.Node;
import dev.penstock.plan.Plan;
import dev.penstock.plan.Step;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Turns a graph into a plan, with a node for each vertex. */
final class Translation {
    private final Graph graph;
    private final List<Node> nodes = new ArrayList<>();
    private final Map<Vertex, Integer> ids = new HashMap<>();

    Translation(Graph graph) {
        this.graph = graph;
    }

    Plan plan() {
        for (Vertex vertex : graph.order) {
            Step step = step(vertex);
            List<Link> links = new ArrayList<>();
            for (Edge edge : graph.inbound(vertex)) {
                int from = requireNonNull(ids.get(edge.source));
                int port = edge.source.supplier instanceof BuiltIn && !edge.carriesFailures()
                        ? Link.MAIN
                        : edge.sourceOrdinal;
                Routing routing = edge.routing != null ? edge.routing : defaultRouting(edge, nodes.get(from), step);
                links.add(new Link(
                        from, port, edge.destinationOrdinal, edge.local ? routing.onMember() : routing, edge.priority));
            }
            ids.put(vertex, nodes.size());
            nodes.add(new Node(step, links, vertex.getName(), vertex.parallelism, vertex.perMember));
        }
        return new Plan(nodes);
    }

    private Step step(Vertex vertex) {
        List<Edge> inbound = graph.inbound(vertex);
        int outputs = graph.results(vertex).size();
        if (vertex.isEndless && (vertex.supplier instanceof BuiltIn || !inbound.isEmpty())) {
            throw refusal(
                    vertex, "is marked endless(), which is only for a processor of your own with no inbound edge");
        }
        if (!(vertex.supplier instanceof BuiltIn builtIn)) {
            return new ProcessorStep(vertex, inbound.isEmpty(), outputs);
        }
        boolean isSource = builtIn.step() instanceof SourceStep;
        if (isSource != inbound.isEmpty()) {
            throw refusal(vertex, isSource ? "is a source, and can have no inbound edge" : "has no inbound edge");
        }
        if (builtIn.step().isTerminal() != (outputs == 0)) {
            throw refusal(
                    vertex,
                    outputs > 0
                            ? "is a sink, and can have no outbound edge"
                            : "has no outbound edge, so its results would be lost. Processors.noop() drops them on purpose");
        }
        return builtIn.toStep(inbound.stream().anyMatch(edge -> edge.priority != inbound.get(0).priority));
    }

    /**
     * Items stay in their task between built-in vertices of one width, so that the planner can fuse them. A user's
     * processor may be slow, or emit from one instance alone, so its edges spread the work.
     */
    private static Routing defaultRouting(Edge edge, Node source, Step step) {
        boolean builtIn = !(source.step() instanceof ProcessorStep) && !(step instanceof ProcessorStep);
        boolean sameWidth = source.parallelism() == edge.destination.parallelism
                && source.step().maxParallelism() == step.maxParallelism();
        return builtIn && sameWidth && !step.mayBlock() ? Routing.FORWARD : Routing.ROUND_ROBIN;
    }

    private static IllegalArgumentException refusal(Vertex vertex, String reason) {
        return new IllegalArgumentException("Vertex " + vertex + " " + reason + ".");
    }
}
