package dev.penstock.dag;

import static dev.penstock.dag.Edge.between;

import dev.penstock.Penstock;
import dev.penstock.io.Sources;
import dev.penstock.job.EngineConfig;
import java.util.List;

/** Builds and runs the small graphs of this package's tests. */
final class Graphs {
    private Graphs() {}

    static EngineConfig tinyQueues() {
        return new EngineConfig().setThreads(3).setBatchSize(8).setQueueSize(1);
    }

    static Vertex items(Dag dag, String name, List<?> items) {
        return dag.newVertex(name, Processors.read(Sources.items(items)));
    }

    static Vertex numbers(Dag dag, String name, long count) {
        return dag.newVertex(name, Processors.read(Sources.generate(count, i -> i)));
    }

    /** Runs a graph with one more vertex that lists what {@code last} emits. */
    static List<Object> results(Penstock engine, Dag dag, Vertex last) {
        engine.getList("out").clear();
        dag.edge(between(last, dag.newVertex("out", Processors.writeList("out"))));
        engine.newJob(dag).join();
        return List.copyOf(engine.getList("out"));
    }

    /** What one instance of a vertex makes of some items. */
    static List<Object> through(Penstock engine, ProcessorSupplier supplier, Object... items) {
        Dag dag = new Dag();
        Vertex vertex = dag.newVertex("subject", supplier).localParallelism(1);
        dag.edge(between(items(dag, "in", List.of(items)), vertex));
        return results(engine, dag, vertex);
    }
}
