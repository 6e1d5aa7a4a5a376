package dev.penstock.benchmarks.workloads.subtasks;

import static java.util.Objects.requireNonNull;

import dev.penstock.benchmarks.engines.Loops;
import dev.penstock.benchmarks.engines.PenstockEngine;
import dev.penstock.benchmarks.harness.Checksum;
import dev.penstock.benchmarks.harness.Contender;
import dev.penstock.benchmarks.harness.Engine;
import dev.penstock.benchmarks.harness.Metric;
import dev.penstock.benchmarks.harness.Setting;
import dev.penstock.benchmarks.harness.Trial;
import dev.penstock.benchmarks.harness.Workload;
import dev.penstock.benchmarks.input.Seeded;
import dev.penstock.job.JobConfig;
import dev.penstock.mapreduce.MapReduceJob;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.LongStream;

/** Sub-tasks of uneven length, a millisecond on average. The rate is in steps of work. */
public final class SubTasks {
    private static final int MEAN_STEPS = 300_000;

    private SubTasks() {}

    public static Workload workload() {
        return Workload.of(
                "subtasks",
                4000L * MEAN_STEPS,
                Metric.rate(1 / 1.2),
                Contender.timed(Engine.PENSTOCK, SubTasks::onPenstock, Setting.PARALLEL_GC),
                Contender.timed(Engine.LOOPS, SubTasks::onPool, Setting.PARALLEL_GC)
                        .as("A thread pool", Contender.Role.RIVAL));
    }

    /** One in ten is ten times as long as the others. */
    private static long work(long id) {
        long bits = Seeded.mix(id);
        long steps = Seeded.high(bits, 10) == 0 ? MEAN_STEPS * 100L / 19 : MEAN_STEPS * 10L / 19;
        for (long step = 0; step < steps; step++) {
            bits = Seeded.mix(bits);
        }
        return bits;
    }

    private static void onPenstock(Trial trial) {
        long count = trial.size() / MEAN_STEPS;
        MapReduceJob.<Long>of(
                        (job, tasks) -> LongStream.range(0, count)
                                .forEach(id -> tasks.addSinglePropertyTask("id " + id, "id", id)),
                        (job, task) -> work((Long) requireNonNull(task.props().get("id"))))
                .run(PenstockEngine.ENGINE, new JobConfig())
                .forEach(Checksum.open()::add);
    }

    private static void onPool(Trial trial) throws InterruptedException, ExecutionException {
        List<Callable<Long>> tasks = LongStream.range(0, trial.size() / MEAN_STEPS)
                .<Callable<Long>>mapToObj(id -> () -> work(id))
                .toList();
        ExecutorService pool = Executors.newFixedThreadPool(Loops.THREADS);
        Checksum checksum = Checksum.open();
        for (Future<Long> result : pool.invokeAll(tasks)) {
            checksum.add(result.get());
        }
        pool.shutdown();
    }
}
