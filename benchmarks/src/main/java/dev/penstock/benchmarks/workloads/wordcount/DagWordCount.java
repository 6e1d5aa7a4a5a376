package dev.penstock.benchmarks.workloads.wordcount;

import static dev.penstock.benchmarks.harness.Engine.JET;
import static dev.penstock.benchmarks.harness.Engine.PENSTOCK;
import static dev.penstock.benchmarks.harness.Setting.PARALLEL_GC;
import static dev.penstock.benchmarks.harness.Setting.QUEUE_16K;

import dev.penstock.benchmarks.harness.Contender;
import dev.penstock.benchmarks.harness.Metric;
import dev.penstock.benchmarks.harness.Workload;

/** {@link WordCount} as a graph of four vertices: read, tokenize, count and sink. The edge into count is partitioned by word. */
public final class DagWordCount {
    private DagWordCount() {}

    public static Workload workload() {
        return Workload.of(
                "dag-wordcount",
                WordCount.WORDS,
                Metric.rate(2),
                WordCount.counting(PENSTOCK, DagWordCountPenstock::run, PARALLEL_GC),
                WordCount.counting(JET, DagWordCountJet::run, PARALLEL_GC, QUEUE_16K),
                WordCount.counting(PENSTOCK, DagWordCountPenstock::runWithBoxedCounts, PARALLEL_GC)
                        .as("Penstock with groupAndAccumulate", Contender.Role.REFERENCE));
    }
}
