package dev.penstock.benchmarks.workloads.window;

import static dev.penstock.benchmarks.harness.Contender.timed;
import static dev.penstock.benchmarks.harness.Engine.PENSTOCK;
import static dev.penstock.benchmarks.harness.Setting.PARALLEL_GC;

import dev.penstock.benchmarks.engines.PenstockEngine;
import dev.penstock.benchmarks.harness.Contender;
import dev.penstock.benchmarks.harness.Directories;
import dev.penstock.benchmarks.harness.Metric;
import dev.penstock.benchmarks.harness.Trial;
import dev.penstock.benchmarks.harness.Workload;
import dev.penstock.job.JobConfig;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;

/** {@link SlidingWindow} on Penstock with a checkpoint every second, against the same job with none. */
public final class CheckpointCost {
    private CheckpointCost() {}

    public static Workload workload() {
        return Workload.of(
                "checkpoint-cost",
                400_000_000,
                Metric.rate(0.9),
                timed(PENSTOCK, CheckpointCost::runWithCheckpoints, PARALLEL_GC)
                        .as("Penstock, a checkpoint every second", Contender.Role.SUBJECT),
                timed(PENSTOCK, SlidingWindowPenstock::run, PARALLEL_GC)
                        .as("Penstock, no checkpoints", Contender.Role.RIVAL));
    }

    private static void runWithCheckpoints(Trial trial) throws IOException {
        JobConfig config = new JobConfig()
                .setName("window")
                .setCheckpointDirectory(Files.createTempDirectory(Directories.scratch(), "checkpoints"))
                .setCheckpointInterval(Duration.ofSeconds(1));
        PenstockEngine.ENGINE
                .newJob(SlidingWindowPenstock.pipeline(trial), config)
                .join();
    }
}
