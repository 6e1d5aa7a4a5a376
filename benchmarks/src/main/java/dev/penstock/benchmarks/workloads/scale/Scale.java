package dev.penstock.benchmarks.workloads.scale;

import dev.penstock.Penstock;
import dev.penstock.aggregate.Aggregates;
import dev.penstock.benchmarks.engines.PenstockEngine;
import dev.penstock.benchmarks.harness.Checksum;
import dev.penstock.benchmarks.harness.Contender;
import dev.penstock.benchmarks.harness.Engine;
import dev.penstock.benchmarks.harness.Measurement;
import dev.penstock.benchmarks.harness.Metric;
import dev.penstock.benchmarks.harness.Setting;
import dev.penstock.benchmarks.harness.Workload;
import dev.penstock.benchmarks.input.Seeded;
import dev.penstock.io.Sources;
import dev.penstock.job.Job;
import dev.penstock.pipeline.Pipeline;
import dev.penstock.pipeline.Stage;
import dev.penstock.window.Windows;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Input, keys, stages and concurrent jobs, each at two sizes. */
public final class Scale {
    private interface Piece {
        void run(Penstock engine, long from, long count);
    }

    private Scale() {}

    public static List<Workload> workloads() {
        return List.of(
                workload("scale-input", 100_000_000, 1, Scale::input),
                workload("scale-keys", 10_000_000, 10, Scale::keys),
                workload("scale-stages", 2000, 10, Scale::stages),
                workload("scale-jobs", 1000, 10, Scale::jobs));
    }

    /** The targets allow twice the time of ten pieces, and twice the heap that the whole needs: that of so many pieces. */
    private static Workload workload(String name, long size, int piecesOfHeap, Piece piece) {
        Measurement whole = new TimeAndHeap((engine, count) -> piece.run(engine, 0, count));
        Measurement inTen = new TimeAndHeap((engine, count) -> {
            for (long from = 0; from < count; from += count / 10) {
                piece.run(engine, from, count / 10);
            }
        });
        return new Workload(
                name,
                size,
                List.of(Metric.rate(0.5), Metric.cost("MB of live heap", 0.5 / piecesOfHeap)),
                List.of(
                        Contender.of(Engine.PENSTOCK, whole, Setting.PARALLEL_GC),
                        Contender.of(Engine.PENSTOCK, inTen, Setting.PARALLEL_GC)
                                .as("Penstock, a tenth at a time", Contender.Role.RIVAL)));
    }

    private static void input(Penstock engine, long from, long count) {
        Pipeline pipeline = Pipeline.create();
        pipeline.readFrom(Sources.generate(count, i -> from + i))
                .addTimestamps(time -> time, Duration.ZERO)
                .groupingKey(time -> time % 1000)
                .window(Windows.tumbling(Duration.ofSeconds(100)))
                .aggregate(Aggregates.counting())
                .writeTo(PenstockEngine.checksum((sum, window) -> sum.add(window.end() + window.result())));
        engine.newJob(pipeline).join();
    }

    private static void keys(Penstock engine, long from, long count) {
        Pipeline pipeline = Pipeline.create();
        pipeline.readFrom(Sources.generate(count, i -> Seeded.mix(from + i)))
                .groupingKey(key -> key)
                .aggregate(Aggregates.counting())
                .writeTo(PenstockEngine.checksum((sum, entry) -> sum.add(entry.getKey() + entry.getValue())));
        engine.newJob(pipeline).join();
    }

    /** Every tenth stage is keyed. */
    private static void stages(Penstock engine, long from, long count) {
        Pipeline pipeline = Pipeline.create();
        Stage<Long> stage = pipeline.readFrom(Sources.generate(1000, i -> i));
        for (int i = 0; i < count; i++) {
            stage = i % 10 == 0 ? stage.distinct() : stage.map(item -> item + 1);
        }
        stage.filter(item -> from == 0).writeTo(PenstockEngine.checksum((sum, item) -> sum.add(item - count / 10 * 9)));
        engine.newJob(pipeline).join();
    }

    private static void jobs(Penstock engine, long from, long count) {
        CompletableFuture<Long> gate = new CompletableFuture<>();
        List<Job> jobs = new ArrayList<>();
        for (long i = from; i < from + count; i++) {
            Pipeline pipeline = Pipeline.create();
            pipeline.readFrom(Sources.items(List.of(i)))
                    .<Long>mapAsync(item -> gate.thenApply(open -> item))
                    .distinct()
                    .writeTo(PenstockEngine.checksum(Checksum::add));
            jobs.add(engine.newJob(pipeline));
        }
        gate.complete(0L);
        jobs.forEach(Job::join);
    }
}
