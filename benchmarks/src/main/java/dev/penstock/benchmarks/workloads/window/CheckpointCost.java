package dev.penstock.benchmarks.workloads.window;

import static dev.penstock.benchmarks.harness.Contender.timed;
import static dev.penstock.benchmarks.harness.Engine.PENSTOCK;
import static dev.penstock.benchmarks.harness.Setting.PARALLEL_GC;

import dev.penstock.benchmarks.harness.Contender;
import dev.penstock.benchmarks.harness.Metric;
import dev.penstock.benchmarks.harness.Setting;
import dev.penstock.benchmarks.harness.Workload;

/** {@link SlidingWindow} on Penstock with a checkpoint every second, against the same job with none. */
public final class CheckpointCost {
    private CheckpointCost() {}

    public static Workload workload() {
        return Workload.of(
                "checkpoint-cost",
                800_000_000,
                Metric.rate(0.9),
                timed(PENSTOCK, SlidingWindowPenstock::run, PARALLEL_GC, Setting.CHECKPOINTS),
                timed(PENSTOCK, SlidingWindowPenstock::run, PARALLEL_GC)
                        .as("Penstock, no checkpoints", Contender.Role.RIVAL));
    }
}
