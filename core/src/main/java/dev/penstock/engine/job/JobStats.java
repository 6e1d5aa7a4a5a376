package dev.penstock.engine.job;

import dev.penstock.engine.source.TimeBoard;
import dev.penstock.engine.task.Counters;
import dev.penstock.job.JobMetrics;
import dev.penstock.job.JobMetrics.Checkpoints;
import dev.penstock.job.Metric;
import dev.penstock.planner.Topology;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** The figures behind a job's metrics. Its supervisor writes them, and any thread reads. */
final class JobStats {
    final Counters counters;
    final AtomicLong checkpointsCompleted = new AtomicLong();
    final AtomicLong checkpointsFailed = new AtomicLong();
    final AtomicInteger restarts = new AtomicInteger();
    volatile long lastCheckpointBytes;
    volatile Board board = new Board(0, new TimeBoard(1));

    /** The event times of the latest execution on this member. */
    record Board(long execution, TimeBoard time) {}

    private final Peers peers;

    JobStats(Topology topology, Peers peers) {
        this.counters = new Counters(topology);
        this.peers = peers;
    }

    /** The items read on all members. */
    long itemsRead() {
        long items = counters.total(Metric.ITEMS_READ);
        for (JobMetrics elsewhere : peers.metrics()) {
            items += elsewhere.total(Metric.ITEMS_READ);
        }
        return items;
    }

    JobMetrics toMetrics() {
        Checkpoints checkpoints =
                new Checkpoints(checkpointsCompleted.get(), checkpointsFailed.get(), lastCheckpointBytes);
        JobMetrics metrics = new JobMetrics(counters.toMap(), board.time.slowestSplit(), checkpoints, restarts.get());
        for (JobMetrics elsewhere : peers.metrics()) {
            metrics = sum(metrics, elsewhere);
        }
        return metrics;
    }

    private static JobMetrics sum(JobMetrics here, JobMetrics elsewhere) {
        Map<String, Map<Metric, Long>> stages = new LinkedHashMap<>();
        here.stages().forEach((stage, counts) -> {
            Map<Metric, Long> sums = new TreeMap<>(counts);
            elsewhere.stages().getOrDefault(stage, Map.of()).forEach((metric, n) -> sums.merge(metric, n, Long::sum));
            stages.put(stage, Collections.unmodifiableMap(sums));
        });
        Checkpoints own = here.checkpoints();
        Checkpoints other = elsewhere.checkpoints();
        return new JobMetrics(
                Collections.unmodifiableMap(stages),
                slower(here.slowestSplit(), elsewhere.slowestSplit()),
                new Checkpoints(
                        own.completed() + other.completed(),
                        own.failed() + other.failed(),
                        own.completed() > 0 ? own.lastBytes() : other.lastBytes()),
                here.restarts() + elsewhere.restarts());
    }

    private static JobMetrics.@Nullable SplitTime slower(
            JobMetrics.@Nullable SplitTime first, JobMetrics.@Nullable SplitTime second) {
        return first == null || (second != null && second.watermarkMillis() < first.watermarkMillis()) ? second : first;
    }
}
