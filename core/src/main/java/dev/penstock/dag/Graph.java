package dev.penstock.dag;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;

/** A graph that has been checked: its names are unique, its ordinals have no gaps, and it has no cycle. */
final class Graph {
    private final Map<Vertex, List<Edge>> inbound = new LinkedHashMap<>();
    private final Map<Vertex, List<Edge>> outbound = new HashMap<>();

    /** The vertices, each after those that feed it. */
    final List<Vertex> order = new ArrayList<>();

    Graph(List<Vertex> vertices, List<Edge> edges) {
        Set<String> names = new HashSet<>();
        for (Vertex vertex : vertices) {
            if (!names.add(vertex.getName())) {
                throw new IllegalArgumentException("Two vertices are named " + vertex + ". Give each its own name.");
            }
            inbound.put(vertex, new ArrayList<>());
            outbound.put(vertex, new ArrayList<>());
        }
        for (Edge edge : edges) {
            for (Vertex end : List.of(edge.source, edge.destination)) {
                if (!inbound.containsKey(end)) {
                    throw new IllegalArgumentException("The " + edge + " has an end at " + end
                            + ", which is not a vertex of this Dag. Make it with this Dag's newVertex.");
                }
            }
            outbound(edge.source).add(edge);
            inbound(edge.destination).add(edge);
        }
        sort();
        for (Vertex vertex : vertices) {
            checkOrdinals(vertex, "inbound", inbound(vertex), edge -> edge.destinationOrdinal);
            checkOrdinals(vertex, "outbound", results(vertex), edge -> edge.sourceOrdinal);
        }
    }

    List<Edge> inbound(Vertex vertex) {
        return requireNonNull(inbound.get(vertex));
    }

    /** The outbound edges, apart from those of failures. */
    List<Edge> results(Vertex vertex) {
        List<Edge> results = new ArrayList<>(outbound(vertex));
        results.removeIf(Edge::carriesFailures);
        return results;
    }

    private List<Edge> outbound(Vertex vertex) {
        return requireNonNull(outbound.get(vertex));
    }

    private static void checkOrdinals(Vertex vertex, String side, List<Edge> edges, ToIntFunction<Edge> ordinal) {
        edges.sort(Comparator.comparingInt(ordinal));
        int[] ordinals = edges.stream().mapToInt(ordinal).toArray();
        if (!Arrays.equals(ordinals, IntStream.range(0, ordinals.length).toArray())) {
            throw new IllegalArgumentException("Vertex " + vertex + " has the " + side + " ordinals "
                    + Arrays.toString(ordinals) + ". They must count from 0, with no gap and none twice;"
                    + " set them with Edge.from(vertex, ordinal).to(vertex, ordinal).");
        }
    }

    private void sort() {
        Map<Vertex, Integer> waiting = new LinkedHashMap<>();
        inbound.forEach((vertex, edges) -> {
            if (edges.isEmpty()) {
                order.add(vertex);
            } else {
                waiting.put(vertex, edges.size());
            }
        });
        for (int i = 0; i < order.size(); i++) {
            for (Edge edge : outbound(order.get(i))) {
                if (waiting.merge(edge.destination, -1, Integer::sum) == 0) {
                    waiting.remove(edge.destination);
                    order.add(edge.destination);
                }
            }
        }
        if (!waiting.isEmpty()) {
            throw new IllegalArgumentException("The Dag has a cycle: " + cycleAmong(waiting.keySet()));
        }
    }

    /** Each vertex that could not be sorted is fed by another, so walking upstream comes round. */
    private String cycleAmong(Set<Vertex> unsorted) {
        List<Vertex> path = new ArrayList<>();
        Vertex vertex = unsorted.iterator().next();
        while (!path.contains(vertex)) {
            path.add(0, vertex);
            vertex = inbound(vertex).stream()
                    .map(edge -> edge.source)
                    .filter(unsorted::contains)
                    .findFirst()
                    .orElseThrow();
        }
        StringJoiner cycle = new StringJoiner(" -> ").add(vertex.toString());
        path.subList(0, path.indexOf(vertex) + 1).forEach(next -> cycle.add(next.toString()));
        return cycle.toString();
    }
}
