package dev.penstock.job;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The one list of what monitoring systems are told of a job. */
final class JobMeasurements {
    private final List<Measurement> measurements = new ArrayList<>();
    private final String jobName;
    private final JobStatus status;
    private final JobMetrics metrics;

    private JobMeasurements(Job job) {
        this.jobName = job.getName();
        this.status = job.getStatus();
        this.metrics = job.getMetrics();
    }

    static List<Measurement> of(Job job) {
        JobMeasurements all = new JobMeasurements(job);
        all.addJob();
        all.addCheckpoints();
        all.metrics.graph().stages().forEach(all::addStage);
        return all.measurements;
    }

    private void addJob() {
        for (JobStatus each : JobStatus.values()) {
            gauge("job_status", Map.of("status", each.name()), each == status ? 1 : 0, 1);
        }
        metrics.progress().ifPresent(progress -> gauge("job_progress_ratio", Map.of(), progress, 1));
        counter("job_restarts", Map.of(), metrics.restarts());
        metrics.counters().forEach((name, count) -> counter("counter", Map.of("name", name), count));
        JobMetrics.SplitTime slowest = metrics.slowestSplit();
        if (status == JobStatus.RUNNING && slowest != null && slowest.watermarkMillis() != Long.MIN_VALUE) {
            Map<String, String> labels = Map.of("stage", slowest.stage(), "split", slowest.split());
            gauge("slowest_split_watermark_seconds", labels, slowest.watermarkMillis(), 1000);
        }
        for (JobMetrics.SplitLag lag : metrics.lags()) {
            gauge("split_lag_records", Map.of("stage", lag.stage(), "split", lag.split()), lag.records(), 1);
        }
    }

    private void addCheckpoints() {
        counter("checkpoints_completed", Map.of(), metrics.checkpoints().completed());
        counter("checkpoints_failed", Map.of(), metrics.checkpoints().failed());
        metrics.checkpoints().history().stream()
                .filter(checkpoint -> checkpoint.error() == null)
                .reduce((earlier, later) -> later)
                .ifPresent(last -> {
                    gauge("last_checkpoint_timestamp_seconds", Map.of(), last.timeMillis(), 1000);
                    gauge("last_checkpoint_duration_seconds", Map.of(), last.durationMillis(), 1000);
                    gauge("last_checkpoint_bytes", Map.of(), last.bytes(), 1);
                });
    }

    /** Counts of zero are given too, since Prometheus would miss the first rise of a new series. */
    private void addStage(JobGraph.Stage stage) {
        Map<String, String> labels = Map.of("stage", stage.name());
        Map<Metric, Long> counts = metrics.stages().getOrDefault(stage.name(), Map.of());
        for (Metric metric : Metric.values()) {
            long count = counts.getOrDefault(metric, 0L);
            switch (metric) {
                case BUSY_MILLIS -> counter("stage_busy_seconds", labels, count / 1000.0);
                case BACKPRESSURE_MILLIS -> counter("stage_backpressure_seconds", labels, count / 1000.0);
                case INPUT_SIZE, INPUT_DONE -> {} // They are in the job's progress.
                default -> counter("stage_" + metric.name().toLowerCase(Locale.ROOT), labels, count);
            }
        }
        gauge("stage_tasks", labels, stage.tasks(), 1);
        gauge("stage_watermark_seconds", labels, metrics.watermarks().get(stage.chain()), 1000);
        gauge("stage_state_bytes", labels, metrics.checkpoints().stateBytes().get(stage.name()), 1);
    }

    private void counter(String name, Map<String, String> labels, Number value) {
        measurements.add(new Measurement(name, withJob(labels), value.doubleValue(), true));
    }

    private void gauge(String name, Map<String, String> labels, @Nullable Number value, int perUnit) {
        if (value != null) {
            measurements.add(new Measurement(name, withJob(labels), value.doubleValue() / perUnit, false));
        }
    }

    /** Prometheus keeps the label {@code job} for its own use. */
    private Map<String, String> withJob(Map<String, String> labels) {
        Map<String, String> all = new HashMap<>(labels);
        all.put("job_name", jobName);
        return Map.copyOf(all);
    }
}
