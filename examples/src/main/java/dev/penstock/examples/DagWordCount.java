package dev.penstock.examples;

import static dev.penstock.dag.Edge.between;
import static dev.penstock.dag.Traversers.traverseIterable;

import dev.penstock.Penstock;
import dev.penstock.dag.Dag;
import dev.penstock.dag.Processors;
import dev.penstock.dag.Vertex;
import dev.penstock.function.Fn;
import dev.penstock.io.Sources;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;

/** Counts words in two stages: each instance counts what it has read, and only those counts cross the partitioned edge. */
public final class DagWordCount {
    private DagWordCount() {}

    public static void main(String[] args) {
        try (Penstock engine = Penstock.bootstrap()) {
            count(engine, Path.of(args[0])).forEach((word, count) -> System.out.println(word + '\t' + count));
        }
    }

    static Map<String, Long> count(Penstock engine, Path text) {
        Fn<Map.Entry<String, Long>, String> word = Map.Entry::getKey;

        Dag dag = new Dag();
        Vertex read = dag.newVertex("read", Processors.read(Sources.files(text)));
        Vertex split = dag.newVertex("split", Processors.flatMap((String line) -> traverseIterable(Words.of(line))));
        Vertex count = dag.newVertex("count", Processors.groupAndAccumulate(() -> 0L, (n, item) -> n + 1));
        Vertex sum =
                dag.newVertex("sum", Processors.groupAndAccumulate(word, () -> 0L, (n, part) -> n + part.getValue()));
        Vertex write = dag.newVertex("write", Processors.writeMap("counts"));
        dag.edge(between(read, split))
                .edge(between(split, count))
                .edge(between(count, sum).partitioned(word))
                .edge(between(sum, write));

        engine.getMap("counts").clear();
        engine.newJob(dag).join();
        return new TreeMap<>(engine.getMap("counts"));
    }
}
