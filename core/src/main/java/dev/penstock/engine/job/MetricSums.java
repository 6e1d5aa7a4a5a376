package dev.penstock.engine.job;

import dev.penstock.job.Counter;
import dev.penstock.job.JobMetrics;
import dev.penstock.job.JobMetrics.Checkpoints;
import dev.penstock.job.JobMetrics.Departure;
import dev.penstock.job.JobMetrics.SplitLag;
import dev.penstock.job.Metric;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Puts together the figures that were counted on several members, or before and after the members changed. */
public final class MetricSums {
    private static final int EVENTS_KEPT = 30;
    private static final int SUB_TASKS_SHOWN = 50;

    private MetricSums() {}

    /**
     * What still counts of a job's figures when it starts on other members, which announce its work afresh.
     *
     * @param restart how the members changed, if the job was running then
     * @param departed the members that have gone since the earlier figures
     */
    public static JobMetrics carriedOver(
            JobMetrics earlier, JobMetrics.@Nullable Fault restart, List<String> members, List<Departure> departed) {
        Map<String, Map<Metric, Long>> stages = new LinkedHashMap<>();
        earlier.stages().forEach((stage, counts) -> {
            Map<Metric, Long> kept = new TreeMap<>(counts);
            kept.compute(Metric.INPUT_SIZE, (metric, size) -> counts.get(Metric.INPUT_DONE));
            stages.put(stage, kept);
        });
        Map<String, Long> counters = new TreeMap<>(earlier.counters());
        counters.remove(Counter.SUBTASKS.name());
        counters.remove(Counter.SUBTASKS_DONE.name());
        return new JobMetrics(
                earlier.graph(),
                stages,
                counters,
                List.of(),
                Map.of(),
                null,
                List.of(),
                earlier.checkpoints(),
                earlier.restarts() + (restart != null ? 1 : 0),
                restart != null ? restart : earlier.lastRestart(),
                null,
                new JobMetrics.Cluster(members, latest(earlier.cluster().departures(), departed)));
    }

    static JobMetrics of(JobMetrics here, JobMetrics elsewhere) {
        Map<String, Map<Metric, Long>> stages = new LinkedHashMap<>();
        here.stages()
                .forEach((stage, counts) ->
                        stages.put(stage, merge(counts, elsewhere.stages().getOrDefault(stage, Map.of()), Long::sum)));
        return new JobMetrics(
                here.graph(),
                Collections.unmodifiableMap(stages),
                merge(here.counters(), elsewhere.counters(), Long::sum),
                shown(Stream.concat(here.subTasks().stream(), elsewhere.subTasks().stream())),
                merge(here.watermarks(), elsewhere.watermarks(), Math::min),
                slower(here.slowestSplit(), elsewhere.slowestSplit()),
                sorted(Stream.concat(here.lags().stream(), elsewhere.lags().stream())),
                of(here.checkpoints(), elsewhere.checkpoints()),
                here.restarts() + elsewhere.restarts(),
                here.lastRestart() != null ? here.lastRestart() : elsewhere.lastRestart(),
                here.restoredFrom(),
                here.cluster().members().isEmpty() ? elsewhere.cluster() : here.cluster());
    }

    static List<String> shown(Stream<String> subTaskTitles) {
        return subTaskTitles.sorted().limit(SUB_TASKS_SHOWN).toList();
    }

    static List<SplitLag> sorted(Stream<SplitLag> lags) {
        return lags.sorted(Comparator.comparing(SplitLag::stage).thenComparing(SplitLag::split))
                .toList();
    }

    static Checkpoints of(Checkpoints later, Checkpoints earlier) {
        return new Checkpoints(
                later.completed() + earlier.completed(),
                later.failed() + earlier.failed(),
                latest(earlier.history(), later.history()),
                later.completed() > 0 ? later.stateBytes() : earlier.stateBytes());
    }

    private static <T> List<T> latest(List<T> earlier, List<T> later) {
        List<T> all = new ArrayList<>(earlier);
        all.addAll(later);
        return List.copyOf(all.subList(Math.max(0, all.size() - EVENTS_KEPT), all.size()));
    }

    private static <K> Map<K, Long> merge(Map<K, Long> first, Map<K, Long> second, BinaryOperator<Long> combine) {
        Map<K, Long> merged = new TreeMap<>(first);
        second.forEach((key, value) -> merged.merge(key, value, combine));
        return Collections.unmodifiableMap(merged);
    }

    private static JobMetrics.@Nullable SplitTime slower(
            JobMetrics.@Nullable SplitTime first, JobMetrics.@Nullable SplitTime second) {
        return first == null || (second != null && second.watermarkMillis() < first.watermarkMillis()) ? second : first;
    }
}
