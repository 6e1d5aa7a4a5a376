package dev.penstock.dashboard;

import dev.penstock.job.JobGraph;
import dev.penstock.job.JobMetrics;
import dev.penstock.job.Metric;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a job did between two readings of its metrics. */
record Interval(Reading from, Reading to) {
    private static final double BUSY_CHAIN = 0.5;
    private static final double HELD_UP_CHAIN = 0.25;

    /** A job's metrics, at a time on a clock that never jumps. */
    record Reading(long uptimeMillis, JobMetrics metrics) {}

    long millis() {
        return to.uptimeMillis - from.uptimeMillis;
    }

    double perSecond(Metric metric) {
        return perSecond(to.metrics.total(metric) - from.metrics.total(metric));
    }

    private double perSecond(String stage, Metric metric) {
        long before = from.metrics.stages().getOrDefault(stage, Map.of()).getOrDefault(metric, 0L);
        return perSecond(to.metrics.count(stage, metric) - before);
    }

    /** When a member is lost, what it has counted last may be lost too. */
    private double perSecond(long growth) {
        return millis() <= 0 ? 0 : Math.max(0, growth) * 1000.0 / millis();
    }

    /** How long the rest of the job takes at this pace; null if it has not moved or its size is unknown. */
    @Nullable
    Long secondsLeft() {
        double now = to.metrics.progress().orElse(0);
        double gain = now - from.metrics.progress().orElse(0);
        return gain > 0 && now < 1 ? (long) Math.ceil((1 - now) / gain * millis() / 1000) : null;
    }

    List<JobView.Stage> stages() {
        Set<String> upstream = new HashSet<>();
        for (JobGraph.Stage stage : to.metrics.graph().stages()) {
            stage.inputs().forEach(input -> upstream.add(input.from()));
        }
        return to.metrics.graph().stages().stream()
                .map(stage -> describe(stage, !upstream.contains(stage.name())))
                .toList();
    }

    private JobView.Stage describe(JobGraph.Stage stage, boolean isLast) {
        String name = stage.name();
        Metric items = stage.inputs().isEmpty()
                ? Metric.ITEMS_READ
                : stage.chain().equals(name)
                        ? Metric.ITEMS_RECEIVED
                        : isLast || to.metrics.count(name, Metric.ITEMS_WRITTEN) > 0 ? Metric.ITEMS_WRITTEN : null;
        return new JobView.Stage(
                name,
                stage.kind(),
                stage.chain(),
                stage.tasks(),
                stage.inputs(),
                to.metrics.stages().getOrDefault(name, Map.of()),
                items == null ? null : to.metrics.count(name, items),
                items == null ? null : perSecond(name, items),
                Math.min(1, perSecond(name, Metric.BUSY_MILLIS) / 1000 / stage.tasks()),
                Math.min(1, perSecond(stage.chain(), Metric.BACKPRESSURE_MILLIS) / 1000 / stage.tasks()),
                to.metrics.watermarks().get(stage.chain()),
                to.metrics.checkpoints().stateBytes().get(name));
    }

    /**
     * The busiest stage of those that do not mostly wait for another, if its chain is mostly busy or some chain is held
     * up. The latter also finds a stage of which one task has all the work.
     */
    static @Nullable String slowStage(List<JobView.Stage> stages) {
        JobView.Stage busiest = stages.stream()
                .filter(stage -> stage.busy() > 0 && stage.backpressure() < BUSY_CHAIN)
                .max(Comparator.comparingDouble(JobView.Stage::busy))
                .orElse(null);
        if (busiest == null) {
            return null;
        }
        double chainBusy = stages.stream()
                .filter(stage -> stage.chain().equals(busiest.chain()))
                .mapToDouble(JobView.Stage::busy)
                .sum();
        boolean holdsUp = stages.stream().anyMatch(stage -> stage.backpressure() >= HELD_UP_CHAIN);
        return chainBusy >= BUSY_CHAIN || holdsUp ? busiest.name() : null;
    }
}
