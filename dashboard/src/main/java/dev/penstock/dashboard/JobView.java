package dev.penstock.dashboard;

import dev.penstock.job.JobGraph;
import dev.penstock.job.JobMetrics;
import dev.penstock.job.JobStatus;
import dev.penstock.job.Metric;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A job's figures with their rates. The names of the components are those of the JSON fields.
 *
 * @param slowStage the stage that limits the job's speed; null if all keep up with their input
 * @param slowestSplit the source split that holds event time back
 * @param lags how many records each source split has yet to read, where its source can tell
 * @param counters the job's own, by name
 * @param subTasks the titles of running sub-tasks
 * @param failure why the job failed, or else why it last went back to a checkpoint
 * @param history the rates of up to two minutes, oldest first
 */
public record JobView(
        Summary summary,
        List<Stage> stages,
        @Nullable String slowStage,
        @Nullable Split slowestSplit,
        List<JobMetrics.SplitLag> lags,
        Map<String, Long> counters,
        List<String> subTasks,
        JobMetrics.Checkpoints checkpoints,
        JobMetrics.@Nullable Fault failure,
        List<Point> history) {

    /**
     * What a list shows of a job.
     *
     * @param progress from 0 to 1, if it is known
     */
    public record Summary(
            String id,
            String name,
            JobStatus status,
            boolean bounded,
            boolean checkpointed,
            int restarts,
            long itemsRead,
            long itemsWritten,
            double readPerSecond,
            double writtenPerSecond,
            @Nullable Double progress,
            @Nullable Long secondsLeft) {}

    /**
     * One stage. Its rates and shares are those of the last five seconds.
     *
     * @param items what it has read, written or received; null within a chain, where items are not counted
     * @param busy the share of its tasks' time that they worked for it
     * @param backpressure the share of the time that its chain waited for room downstream
     * @param stateBytes what the last checkpoint holds for it
     */
    public record Stage(
            String name,
            String kind,
            String chain,
            int tasks,
            List<JobGraph.Input> inputs,
            Map<Metric, Long> counts,
            @Nullable Long items,
            @Nullable Double itemsPerSecond,
            double busy,
            double backpressure,
            @Nullable Long watermarkMillis,
            @Nullable Long stateBytes) {}

    /** A source split, whose watermark is null before its first event. */
    public record Split(
            String stage, String split, @Nullable Long watermarkMillis) {}

    /** The job's rates in the second before a time. */
    public record Point(long timeMillis, double readPerSecond, double writtenPerSecond) {}
}
