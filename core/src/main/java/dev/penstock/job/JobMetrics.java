package dev.penstock.job;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A job's figures at one moment.
 *
 * @param stages the counts of each stage, by its name, in the order of the plan
 * @param slowestSplit the source split that holds event time back; null if the job has no watermarks or all splits idle
 */
public record JobMetrics(
        Map<String, Map<Metric, Long>> stages,
        @Nullable SplitTime slowestSplit,
        Checkpoints checkpoints,
        int restarts) {

    /** One count of one stage. */
    public long count(String stage, Metric metric) {
        Map<Metric, Long> counts = stages.get(stage);
        if (counts == null) {
            throw new IllegalArgumentException("No stage is named \"" + stage + "\"; there are " + stages.keySet());
        }
        return counts.getOrDefault(metric, 0L);
    }

    /** One count, summed over all stages. */
    public long total(Metric metric) {
        return stages.keySet().stream().mapToLong(stage -> count(stage, metric)).sum();
    }

    /** How far event time has come in one split; {@link Long#MIN_VALUE} before its first event. */
    public record SplitTime(String stage, String split, long watermarkMillis) {}

    /** How many checkpoints were written and how many failed, and how many bytes the last good one wrote. */
    public record Checkpoints(long completed, long failed, long lastBytes) {}
}
