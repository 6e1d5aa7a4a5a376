package dev.penstock.benchmarks.workloads.wordcount;

import static dev.penstock.dag.Edge.between;

import dev.penstock.aggregate.Aggregates;
import dev.penstock.benchmarks.engines.PenstockEngine;
import dev.penstock.benchmarks.harness.Trial;
import dev.penstock.benchmarks.input.Words;
import dev.penstock.benchmarks.input.ZipfText;
import dev.penstock.dag.Dag;
import dev.penstock.dag.ProcessorSupplier;
import dev.penstock.dag.Processors;
import dev.penstock.dag.Vertex;
import dev.penstock.function.Fn;
import dev.penstock.io.Sources;
import java.io.IOException;
import java.util.Map;

final class DagWordCountPenstock {
    private static final Fn<String, String> BY_WORD = word -> word;

    private DagWordCountPenstock() {}

    static void run(Trial trial) throws IOException {
        run(trial, Processors.groupAndAggregate(BY_WORD, Aggregates.counting()));
    }

    static void runWithBoxedCounts(Trial trial) throws IOException {
        run(trial, Processors.groupAndAccumulate(BY_WORD, () -> 0L, (count, word) -> count + 1));
    }

    private static void run(Trial trial, ProcessorSupplier counter) throws IOException {
        Dag dag = new Dag();
        Vertex read = dag.newVertex("read", Processors.read(Sources.files(ZipfText.directory(trial.size()))));
        Vertex tokenize = dag.newVertex("tokenize", Processors.<String, String>flatMap(line -> new Words(line)::next));
        Vertex count = dag.newVertex("count", counter);
        Vertex sink = dag.newVertex(
                "sink",
                Processors.write(PenstockEngine.<Map.Entry<String, Long>>checksum(
                        (sum, entry) -> sum.add(WordCount.fingerprint(entry)))));
        dag.edge(between(read, tokenize))
                .edge(between(tokenize, count).partitioned(BY_WORD))
                .edge(between(count, sink));
        PenstockEngine.ENGINE.newJob(dag).join();
    }
}
