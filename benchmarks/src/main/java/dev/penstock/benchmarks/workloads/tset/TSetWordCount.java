package dev.penstock.benchmarks.workloads.tset;

import dev.penstock.aggregate.Aggregates;
import dev.penstock.benchmarks.engines.Loops;
import dev.penstock.benchmarks.engines.PenstockEngine;
import dev.penstock.benchmarks.harness.Checksum;
import dev.penstock.benchmarks.harness.Contender;
import dev.penstock.benchmarks.harness.Engine;
import dev.penstock.benchmarks.harness.Metric;
import dev.penstock.benchmarks.harness.Setting;
import dev.penstock.benchmarks.harness.Throughput;
import dev.penstock.benchmarks.harness.Trial;
import dev.penstock.benchmarks.harness.Workload;
import dev.penstock.benchmarks.input.Words;
import dev.penstock.benchmarks.input.ZipfText;
import dev.penstock.io.Sources;
import dev.penstock.pipeline.Pipeline;
import dev.penstock.tset.SourceFunc;
import dev.penstock.tset.TSetContext;
import dev.penstock.tset.TSetEnvironment;
import dev.penstock.tset.Tuple;
import dev.penstock.tset.Worker;
import dev.penstock.tset.WorkerEnvironment;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Counts the words of a {@link ZipfText}. A source function has no splits of files, so both sides read the lines from
 * memory. The rate is in words.
 */
public final class TSetWordCount implements Worker {
    private static List<String> lines = List.of();

    public static Workload workload() {
        return Workload.of(
                "tset-wordcount",
                12_000_000,
                Metric.rate(1 / 1.1),
                counting(trial -> Submission.run(TSetWordCount.class, trial.size()))
                        .as("Penstock TSets", Contender.Role.SUBJECT),
                counting(trial -> runPipeline()).as("Penstock pipeline", Contender.Role.RIVAL));
    }

    private static Contender counting(Throughput.Job job) {
        return Contender.of(Engine.PENSTOCK, new Throughput(TSetWordCount::load, job), Setting.PARALLEL_GC);
    }

    private static void load(Trial trial) throws IOException {
        lines = new ArrayList<>();
        try (Stream<Path> files = Files.list(ZipfText.directory(trial.size()))) {
            for (Path file : files.sorted().toList()) {
                lines.addAll(Files.readAllLines(file));
            }
        }
    }

    @Override
    public void execute(WorkerEnvironment workers) {
        TSetEnvironment.initBatch(workers)
                .createSource(new Lines(), Loops.THREADS)
                .<String>flatMap(Words::forEach)
                .mapToTuple(word -> new Tuple<>(word, 1))
                .keyedReduce(Integer::sum)
                .writeTo(PenstockEngine.<Tuple<String, Integer>>checksum((sum, count) ->
                        sum.add(Checksum.fingerprint(count.getKey().hashCode(), count.getValue()))));
    }

    private static void runPipeline() {
        Pipeline pipeline = Pipeline.create();
        pipeline.readFrom(Sources.generate(lines.size(), index -> lines.get((int) index)))
                .<String>mapMulti(Words::forEach)
                .groupingKey(word -> word)
                .aggregate(Aggregates.counting())
                .writeTo(PenstockEngine.checksum((sum, count) ->
                        sum.add(Checksum.fingerprint(count.getKey().hashCode(), count.getValue()))));
        PenstockEngine.run(pipeline);
    }

    private static final class Lines implements SourceFunc<String> {
        private int next;
        private int step;

        @Override
        public void prepare(TSetContext context) {
            next = context.getIndex();
            step = context.getParallelism();
        }

        @Override
        public boolean hasNext() {
            return next < lines.size();
        }

        @Override
        public String next() {
            String line = lines.get(next);
            next += step;
            return line;
        }
    }
}
