package dev.penstock.dashboard;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.penstock.job.JobMetrics;
import dev.penstock.job.JobStatus;
import dev.penstock.job.Metric;
import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import io.prometheus.metrics.model.snapshots.CounterSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot;
import io.prometheus.metrics.model.snapshots.Labels;
import io.prometheus.metrics.model.snapshots.MetricSnapshots;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Jobs' figures in Prometheus's text format. Users' names appear only as the values of labels. */
final class PrometheusText {
    private final Map<String, CounterSnapshot.Builder> counters = new HashMap<>();
    private final Map<String, GaugeSnapshot.Builder> gauges = new HashMap<>();

    private PrometheusText() {}

    /** Of jobs that share a name only the latest is given, so that a series goes on when a job is submitted again. */
    static String of(List<JobView> jobs) throws IOException {
        Map<String, JobView> latest = new LinkedHashMap<>();
        jobs.forEach(job -> latest.put(job.summary().name(), job));
        PrometheusText text = new PrometheusText();
        latest.values().forEach(text::addJob);
        MetricSnapshots.Builder all = MetricSnapshots.builder();
        text.counters.values().forEach(counter -> all.metricSnapshot(counter.build()));
        text.gauges.values().forEach(gauge -> all.metricSnapshot(gauge.build()));
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        PrometheusTextFormatWriter.create().write(out, all.build());
        return out.toString(UTF_8);
    }

    /** Prometheus keeps the label {@code job} for its own use. */
    private void addJob(JobView view) {
        JobView.Summary summary = view.summary();
        Labels job = Labels.of("job_name", summary.name());
        for (JobStatus status : JobStatus.values()) {
            gauge("job_status", job.add("status", status.name()), status == summary.status() ? 1 : 0, 1);
        }
        gauge("job_progress_ratio", job, summary.progress(), 1);
        counter("job_restarts", job, summary.restarts());
        view.counters().forEach((name, count) -> counter("counter", job.add("name", name), count));
        counter("checkpoints_completed", job, view.checkpoints().completed());
        counter("checkpoints_failed", job, view.checkpoints().failed());
        view.checkpoints().history().stream()
                .filter(checkpoint -> checkpoint.error() == null)
                .reduce((earlier, later) -> later)
                .ifPresent(last -> {
                    gauge("last_checkpoint_timestamp_seconds", job, last.timeMillis(), 1000);
                    gauge("last_checkpoint_duration_seconds", job, last.durationMillis(), 1000);
                    gauge("last_checkpoint_bytes", job, last.bytes(), 1);
                });
        JobView.Split split = view.slowestSplit();
        if (split != null) {
            Labels labels = job.add("stage", split.stage()).add("split", split.split());
            gauge("slowest_split_watermark_seconds", labels, split.watermarkMillis(), 1000);
        }
        for (JobMetrics.SplitLag lag : view.lags()) {
            gauge("split_lag_records", job.add("stage", lag.stage()).add("split", lag.split()), lag.records(), 1);
        }
        view.stages().forEach(stage -> addStage(stage, job.add("stage", stage.name())));
    }

    /** Counts of zero are given too, since Prometheus would miss the first rise of a new series. */
    private void addStage(JobView.Stage stage, Labels labels) {
        for (Metric metric : Metric.values()) {
            long count = stage.counts().getOrDefault(metric, 0L);
            switch (metric) {
                case BUSY_MILLIS -> counter("stage_busy_seconds", labels, count / 1000.0);
                case BACKPRESSURE_MILLIS -> counter("stage_backpressure_seconds", labels, count / 1000.0);
                case INPUT_SIZE, INPUT_DONE -> {} // They are in the job's progress.
                default -> counter("stage_" + metric.name().toLowerCase(Locale.ROOT), labels, count);
            }
        }
        gauge("stage_tasks", labels, stage.tasks(), 1);
        gauge("stage_watermark_seconds", labels, stage.watermarkMillis(), 1000);
        gauge("stage_state_bytes", labels, stage.stateBytes(), 1);
    }

    private void counter(String name, Labels labels, Number value) {
        counters.computeIfAbsent(name, absent -> CounterSnapshot.builder().name("penstock_" + name))
                .dataPoint(CounterSnapshot.CounterDataPointSnapshot.builder()
                        .labels(labels)
                        .value(value.doubleValue())
                        .build());
    }

    private void gauge(String name, Labels labels, @Nullable Number value, int perUnit) {
        if (value != null) {
            gauges.computeIfAbsent(name, absent -> GaugeSnapshot.builder().name("penstock_" + name))
                    .dataPoint(GaugeSnapshot.GaugeDataPointSnapshot.builder()
                            .labels(labels)
                            .value(value.doubleValue() / perUnit)
                            .build());
        }
    }
}
