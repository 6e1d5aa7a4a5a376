package dev.penstock.engine.job;

import dev.penstock.engine.source.TimeBoard;
import dev.penstock.engine.task.Counters;
import dev.penstock.job.JobMetrics;
import dev.penstock.job.JobMetrics.Checkpoints;
import dev.penstock.planner.Topology;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;

/** The figures behind a job's metrics. Its supervisor writes them, and any thread reads. */
final class JobStats {
    final Counters counters;
    final AtomicLong checkpointsCompleted = new AtomicLong();
    final AtomicLong checkpointsFailed = new AtomicLong();
    final AtomicInteger restarts = new AtomicInteger();
    volatile long lastCheckpointBytes;
    volatile TimeBoard time = new TimeBoard();

    JobStats(Topology topology) {
        counters = new Counters(topology);
    }

    JobMetrics toMetrics() {
        Checkpoints checkpoints =
                new Checkpoints(checkpointsCompleted.get(), checkpointsFailed.get(), lastCheckpointBytes);
        return new JobMetrics(counters.toMap(), time.slowestSplit(), checkpoints, restarts.get());
    }
}
