package dev.penstock.dashboard;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.penstock.job.Measurement;
import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import io.prometheus.metrics.model.snapshots.CounterSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot;
import io.prometheus.metrics.model.snapshots.Labels;
import io.prometheus.metrics.model.snapshots.MetricSnapshots;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Jobs' figures in Prometheus's text format. */
final class PrometheusText {
    private final Map<String, CounterSnapshot.Builder> counters = new HashMap<>();
    private final Map<String, GaugeSnapshot.Builder> gauges = new HashMap<>();

    private PrometheusText() {}

    static String of(List<Measurement> measurements) throws IOException {
        PrometheusText text = new PrometheusText();
        measurements.forEach(text::add);
        MetricSnapshots.Builder all = MetricSnapshots.builder();
        text.counters.values().forEach(counter -> all.metricSnapshot(counter.build()));
        text.gauges.values().forEach(gauge -> all.metricSnapshot(gauge.build()));
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        PrometheusTextFormatWriter.create().write(out, all.build());
        return out.toString(UTF_8);
    }

    private void add(Measurement measurement) {
        String name = "penstock_" + measurement.name();
        Labels.Builder labels = Labels.builder();
        measurement.labels().forEach(labels::label);
        if (measurement.isCounter()) {
            counters.computeIfAbsent(name, absent -> CounterSnapshot.builder().name(name))
                    .dataPoint(CounterSnapshot.CounterDataPointSnapshot.builder()
                            .labels(labels.build())
                            .value(measurement.value())
                            .build());
        } else {
            gauges.computeIfAbsent(name, absent -> GaugeSnapshot.builder().name(name))
                    .dataPoint(GaugeSnapshot.GaugeDataPointSnapshot.builder()
                            .labels(labels.build())
                            .value(measurement.value())
                            .build());
        }
    }
}
