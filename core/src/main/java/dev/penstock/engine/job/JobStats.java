package dev.penstock.engine.job;

import dev.penstock.engine.op.source.TimeBoard;
import dev.penstock.engine.task.Counters;
import dev.penstock.engine.task.Demand;
import dev.penstock.engine.task.StageFailure;
import dev.penstock.job.JobGraph;
import dev.penstock.job.JobMetrics;
import dev.penstock.job.JobMetrics.Checkpoints;
import dev.penstock.job.Metric;
import dev.penstock.planner.PlanText;
import dev.penstock.planner.Topology;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The figures behind a job's metrics. Its supervisor writes them, and any thread reads. */
final class JobStats {
    final Counters counters;
    volatile Board board = new Board(0, new TimeBoard(1), new Demand(List.of()));
    volatile JobMetrics.@Nullable Restore restoredFrom;

    /** The event times of the latest execution on this member. */
    record Board(long execution, TimeBoard time, Demand demand) {}

    private final Peers peers;
    private final JobGraph graph;
    private Checkpoints checkpoints = Checkpoints.NONE;
    private int restarts;
    private JobMetrics.@Nullable Fault lastRestart;

    JobStats(Topology topology, Peers peers) {
        this.counters = new Counters(topology);
        this.peers = peers;
        // The other members send their figures often, and the supervisor knows the graph.
        this.graph = peers.index() == 0 ? PlanText.toGraph(topology) : JobMetrics.NONE.graph();
    }

    /** The items read on all members. */
    long itemsRead() {
        long items = counters.total(Metric.ITEMS_READ);
        for (JobMetrics elsewhere : peers.metrics()) {
            items += elsewhere.total(Metric.ITEMS_READ);
        }
        return items;
    }

    synchronized void checkpointEnded(JobMetrics.Checkpoint checkpoint, Map<String, Long> stateBytes) {
        int failed = checkpoint.error() == null ? 0 : 1;
        checkpoints = MetricSums.of(new Checkpoints(1 - failed, failed, List.of(checkpoint), stateBytes), checkpoints);
    }

    synchronized void restarted(StageFailure cause) {
        restarts++;
        lastRestart = JobMetrics.Fault.of(cause);
    }

    JobMetrics toMetrics() {
        JobMetrics metrics = ofThisMember();
        for (JobMetrics elsewhere : peers.metrics()) {
            metrics = MetricSums.of(metrics, elsewhere);
        }
        return metrics;
    }

    private synchronized JobMetrics ofThisMember() {
        return new JobMetrics(
                graph,
                counters.toMap(),
                counters.named(),
                MetricSums.shown(counters.subTaskTitles().stream().flatMap(Supplier::get)),
                counters.watermarks(),
                board.time.slowestSplit(),
                MetricSums.sorted(counters.lags()),
                checkpoints,
                restarts,
                lastRestart,
                restoredFrom,
                JobMetrics.Cluster.NONE);
    }
}
