package dev.penstock.benchmarks.workloads.wordcount;

import static dev.penstock.benchmarks.harness.Engine.FLINK;
import static dev.penstock.benchmarks.harness.Engine.JET;
import static dev.penstock.benchmarks.harness.Engine.LOOPS;
import static dev.penstock.benchmarks.harness.Engine.PENSTOCK;
import static dev.penstock.benchmarks.harness.Setting.G1_GC;
import static dev.penstock.benchmarks.harness.Setting.PARALLEL_GC;
import static dev.penstock.benchmarks.harness.Setting.QUEUE_16K;
import static dev.penstock.benchmarks.harness.Setting.STREAMING;

import dev.penstock.benchmarks.harness.Checksum;
import dev.penstock.benchmarks.harness.Contender;
import dev.penstock.benchmarks.harness.Engine;
import dev.penstock.benchmarks.harness.Metric;
import dev.penstock.benchmarks.harness.Setting;
import dev.penstock.benchmarks.harness.Throughput;
import dev.penstock.benchmarks.harness.Workload;
import dev.penstock.benchmarks.input.ZipfText;
import java.util.Map;

/** Counts each word of a {@link ZipfText}. The rate is in words. */
public final class WordCount {
    static final long WORDS = 12_000_000;

    private WordCount() {}

    public static Workload workload() {
        return Workload.of(
                "wordcount",
                WORDS,
                Metric.rate(3),
                counting(PENSTOCK, WordCountPenstock::run, PARALLEL_GC),
                counting(JET, WordCountJet::run, G1_GC, QUEUE_16K),
                counting(FLINK, WordCountFlink::run, PARALLEL_GC, STREAMING),
                counting(FLINK, WordCountFlink::runWithCombiner, PARALLEL_GC)
                        .as("Flink with a hand-written combiner", Contender.Role.REFERENCE),
                counting(LOOPS, WordCountLoops::run, PARALLEL_GC),
                counting(LOOPS, WordCountLoops::tokenize).as("Input alone", Contender.Role.INPUT));
    }

    /** A timed job whose text is written before the clock starts. */
    static Contender counting(Engine engine, Throughput.Job job, Setting... best) {
        return Contender.of(engine, new Throughput(trial -> ZipfText.directory(trial.size()), job), best);
    }

    static long fingerprint(String word, long count) {
        return Checksum.fingerprint(word.hashCode(), count);
    }

    static long fingerprint(Map.Entry<String, Long> entry) {
        return fingerprint(entry.getKey(), entry.getValue());
    }
}
