package dev.penstock.benchmarks.workloads.restore;

import static dev.penstock.benchmarks.harness.Engine.PENSTOCK;

import dev.penstock.Penstock;
import dev.penstock.benchmarks.engines.PenstockEngine;
import dev.penstock.benchmarks.harness.Checksum;
import dev.penstock.benchmarks.harness.Contender;
import dev.penstock.benchmarks.harness.Directories;
import dev.penstock.benchmarks.harness.Measurement;
import dev.penstock.benchmarks.harness.Metric;
import dev.penstock.benchmarks.harness.Sample;
import dev.penstock.benchmarks.harness.Trial;
import dev.penstock.benchmarks.harness.Workload;
import dev.penstock.job.Job;
import dev.penstock.pipeline.Pipeline;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.BooleanSupplier;
import org.apache.commons.io.FileUtils;

/** The bytes that a checkpoint of a {@link RestoreJob} writes once all its keys are new, or after 1% of them changed. */
public record CheckpointSize(boolean afterChanges) implements Measurement {
    private static final long POLL_MILLIS = 20;

    public static Workload workload() {
        return Workload.of(
                "checkpoint-size",
                10_000_000,
                Metric.cost("MB", 20),
                Contender.of(PENSTOCK, new CheckpointSize(true))
                        .as("Penstock, 1% of keys changed", Contender.Role.SUBJECT),
                Contender.of(PENSTOCK, new CheckpointSize(false)).as("Penstock, all keys new", Contender.Role.RIVAL));
    }

    @Override
    public Sample take(Trial trial) throws Exception {
        Path directory = Files.createTempDirectory(Directories.scratch(), "checkpoints");
        AtomicLong available = new AtomicLong(trial.size());
        LongAdder balances = new LongAdder();
        Pipeline pipeline = Pipeline.create();
        RestorePenstock.balances(pipeline, trial.size(), available::get)
                .writeTo(PenstockEngine.checksum((sum, balance) -> {
                    sum.add(Checksum.fingerprint(balance.getKey(), balance.getValue()));
                    balances.increment();
                }));
        long fullBytes;
        long changedBytes;
        try (Penstock engine = Penstock.embedded()) {
            Job job = engine.newJob(pipeline, RestorePenstock.config(directory.resolve("job")));
            await(job, () -> balances.sum() == available.get());
            fullBytes = checkpointBytes(job, directory.resolve("full"));
            available.addAndGet(trial.size() / RestoreJob.CHANGED_ONE_IN);
            await(job, () -> balances.sum() == available.get());
            changedBytes = checkpointBytes(job, directory.resolve("changed"));
        }
        FileUtils.deleteDirectory(directory.toFile());
        return new Sample(Checksum.takeTotal(), List.of((afterChanges ? changedBytes : fullBytes) / 1e6));
    }

    /** An export makes a running job take a checkpoint. */
    private static long checkpointBytes(Job job, Path export) throws InterruptedException {
        long before = job.getMetrics().checkpoints().completed();
        job.exportCheckpoint(export);
        await(job, () -> job.getMetrics().checkpoints().completed() > before);
        return job.getMetrics().checkpoints().lastBytes();
    }

    private static void await(Job job, BooleanSupplier condition) throws InterruptedException {
        while (!condition.getAsBoolean()) {
            if (job.getFuture().isDone()) {
                job.join();
            }
            Thread.sleep(POLL_MILLIS);
        }
    }
}
