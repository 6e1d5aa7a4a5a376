package dev.penstock.benchmarks.workloads.wordcount;

import static com.hazelcast.jet.core.Edge.between;

import com.hazelcast.function.FunctionEx;
import com.hazelcast.jet.Util;
import com.hazelcast.jet.aggregate.AggregateOperations;
import com.hazelcast.jet.core.DAG;
import com.hazelcast.jet.core.Partitioner;
import com.hazelcast.jet.core.Vertex;
import com.hazelcast.jet.core.processor.Processors;
import com.hazelcast.jet.core.processor.SourceProcessors;
import dev.penstock.benchmarks.engines.JetChecksum;
import dev.penstock.benchmarks.engines.JetMember;
import dev.penstock.benchmarks.engines.Loops;
import dev.penstock.benchmarks.harness.Trial;
import dev.penstock.benchmarks.input.Words;
import dev.penstock.benchmarks.input.ZipfText;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;

final class DagWordCountJet {
    private DagWordCountJet() {}

    static void run(Trial trial) throws IOException {
        String directory = ZipfText.directory(trial.size()).toString();
        FunctionEx<String, String> byWord = word -> word;
        DAG dag = new DAG();
        Vertex read = dag.newVertex(
                        "read",
                        SourceProcessors.readFilesP(
                                directory, StandardCharsets.UTF_8, "*", false, (file, line) -> line))
                .localParallelism(Loops.THREADS);
        Vertex tokenize = dag.newVertex("tokenize", Processors.<String, String>flatMapP(line -> new Words(line)::next));
        Vertex count = dag.newVertex(
                "count", Processors.aggregateByKeyP(List.of(byWord), AggregateOperations.counting(), Util::entry));
        Vertex sink = dag.newVertex("sink", JetChecksum.<Map.Entry<String, Long>>processors(WordCount::fingerprint));
        dag.edge(between(read, tokenize))
                .edge(between(tokenize, count).partitioned(byWord, Partitioner.HASH_CODE))
                .edge(between(count, sink));
        JetMember.run(dag, trial);
    }
}
