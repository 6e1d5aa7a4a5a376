package dev.penstock.job;

import dev.penstock.codec.StoredName;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/**
 * A job's figures at one moment.
 *
 * @param graph has no stages until a job on a cluster has started
 * @param stages the counts of each stage, by its name, in the order of the plan
 * @param counters the counts of the job's own {@link Counter}s, by name
 * @param subTasks the titles of the map-reduce sub-tasks that are running, sorted; the first 50 if there are more
 * @param watermarks how far event time has come in the running stages that other tasks feed, by name
 * @param slowestSplit the source split that holds event time back; null if the job has no watermarks or all splits idle
 * @param lags how far the splits of the running sources are behind, where a source can tell; by stage and split
 * @param lastRestart the latest fault that sent the job back to a checkpoint
 * @param restoredFrom the checkpoint that the job last started from; null if it started from nothing
 * @param cluster the members that run the job, and those that have gone
 */
@StoredName("job.JobMetrics")
public record JobMetrics(
        JobGraph graph,
        Map<String, Map<Metric, Long>> stages,
        Map<String, Long> counters,
        List<String> subTasks,
        Map<String, Long> watermarks,
        @Nullable SplitTime slowestSplit,
        List<SplitLag> lags,
        Checkpoints checkpoints,
        int restarts,
        @Nullable Fault lastRestart,
        @Nullable Restore restoredFrom,
        Cluster cluster) {

    /** The figures of a job that has not run. */
    public static final JobMetrics NONE = new JobMetrics(
            new JobGraph(List.of(), false, false),
            Map.of(),
            Map.of(),
            List.of(),
            Map.of(),
            null,
            List.of(),
            Checkpoints.NONE,
            0,
            null,
            null,
            Cluster.NONE);

    /** A cluster's record of a job may have no sub-tasks, lags or members. */
    public JobMetrics {
        subTasks = Objects.requireNonNullElse(subTasks, List.of());
        cluster = Objects.requireNonNullElse(cluster, Cluster.NONE);
        lags = Objects.requireNonNullElse(lags, List.of());
    }

    /** One count of one stage. */
    public long count(String stage, Metric metric) {
        Map<Metric, Long> counts = stages.get(stage);
        if (counts == null) {
            throw new IllegalArgumentException("No stage is named \"" + stage + "\"; there are " + stages.keySet());
        }
        return counts.getOrDefault(metric, 0L);
    }

    /** The count of one of the job's own counters. */
    public long count(Counter counter) {
        return counters.getOrDefault(counter.name(), 0L);
    }

    /** One count, summed over all stages. */
    public long total(Metric metric) {
        return stages.keySet().stream().mapToLong(stage -> count(stage, metric)).sum();
    }

    /**
     * How far the job has come, from 0 to 1: the share of its sub-tasks that are done if it has any, and otherwise the
     * least share that one of its sources has read. Empty if one of those is endless or does not know its size.
     */
    public OptionalDouble progress() {
        if (count(Counter.SUBTASKS) > 0) {
            return OptionalDouble.of(Math.min(1, (double) count(Counter.SUBTASKS_DONE) / count(Counter.SUBTASKS)));
        }
        OptionalDouble least = OptionalDouble.empty();
        for (JobGraph.Stage stage : graph.stages()) {
            if (stage.inputs().isEmpty()) {
                long size = count(stage.name(), Metric.INPUT_SIZE);
                if (size == 0) {
                    return OptionalDouble.empty();
                }
                double share = (double) count(stage.name(), Metric.INPUT_DONE) / size;
                least = OptionalDouble.of(Math.min(least.orElse(1), share));
            }
        }
        return least;
    }

    /** How far event time has come in one split; {@link Long#MIN_VALUE} before its first event. */
    @StoredName("job.JobMetrics$SplitTime")
    public record SplitTime(String stage, String split, long watermarkMillis) {}

    /** How many records one split, such as a Kafka partition, has yet to read. */
    @StoredName("job.JobMetrics$SplitLag")
    public record SplitLag(String stage, String split, long records) {}

    /**
     * How many checkpoints were written and how many failed.
     *
     * @param history the latest of them, oldest first
     * @param stateBytes what the last good one holds for each stage that has state, by name
     */
    @StoredName("job.JobMetrics$Checkpoints")
    public record Checkpoints(long completed, long failed, List<Checkpoint> history, Map<String, Long> stateBytes) {
        /** Those of a job that has taken none. */
        public static final Checkpoints NONE = new Checkpoints(0, 0, List.of(), Map.of());

        /** How many bytes the last good one wrote. */
        public long lastBytes() {
            long bytes = 0;
            for (Checkpoint checkpoint : history) {
                bytes = checkpoint.error == null ? checkpoint.bytes : bytes;
            }
            return bytes;
        }
    }

    /**
     * One checkpoint.
     *
     * @param timeMillis when it ended
     * @param durationMillis from the start of its barrier until it was durable or had failed
     * @param bytes what it wrote, which is mostly what had changed
     * @param error why it failed; null if it did not
     */
    @StoredName("job.JobMetrics$Checkpoint")
    public record Checkpoint(
            long timeMillis,
            long durationMillis,
            long bytes,
            @Nullable String error) {}

    /**
     * A checkpoint that a job has started from.
     *
     * @param checkpoint its number in the job's checkpoint directory
     * @param timeMillis when the newest of its state was written
     */
    @StoredName("job.JobMetrics$Restore")
    public record Restore(long checkpoint, long timeMillis) {}

    /**
     * A job's members.
     *
     * @param members the {@code host:port} of those that run it, or last did, oldest first
     * @param departures the latest of those that went while they ran it, in that order
     */
    @StoredName("job.JobMetrics$Cluster")
    public record Cluster(List<String> members, List<Departure> departures) {
        /** That of an embedded job, and of one that has not started. */
        public static final Cluster NONE = new Cluster(List.of(), List.of());
    }

    /**
     * A member that has gone.
     *
     * @param timeMillis its last sign of life, of which it gave one every second
     * @param isLost whether it died or was cut off, and did not leave in good order
     */
    @StoredName("job.JobMetrics$Departure")
    public record Departure(String address, long timeMillis, boolean isLost) {}

    /** What went wrong, in words for the user, and the stack trace of its cause. */
    @StoredName("job.JobMetrics$Fault")
    public record Fault(String message, String stackTrace) {
        /** Describes a failure whose cause is the original exception. */
        public static Fault of(Throwable failure) {
            StringWriter trace = new StringWriter();
            Objects.requireNonNullElse(failure.getCause(), failure).printStackTrace(new PrintWriter(trace));
            return new Fault(String.valueOf(failure.getMessage()), trace.toString());
        }
    }
}
