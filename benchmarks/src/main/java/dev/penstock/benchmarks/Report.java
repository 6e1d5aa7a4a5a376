package dev.penstock.benchmarks;

import dev.penstock.benchmarks.harness.Contender.Role;
import dev.penstock.benchmarks.harness.Engine;
import dev.penstock.benchmarks.harness.Metric;
import dev.penstock.benchmarks.harness.Trial;
import dev.penstock.benchmarks.harness.Workload;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The table: a row for each trial and metric. A ratio says how many times better the subject did than that row. */
final class Report {
    /** How many times better Penstock did than the best peer. */
    record Ratio(String name, double value) {}

    private final List<Ratio> ratios = new ArrayList<>();
    private final StringBuilder table = new StringBuilder("""
                | Workload | Run on | Median | Range | Unit | Penstock's ratio | Target |
                |---|---|--:|--:|---|--:|---|
                """);

    Report(Results results) {
        results.trialsByWorkload().forEach((workload, trials) -> {
            for (int metric = 0; metric < workload.metrics().size(); metric++) {
                appendRows(results, trials, metric);
            }
        });
    }

    String markdown() {
        return table.toString();
    }

    /** The ratio to the faster of Jet and Flink in the first metric of each workload that has either. */
    List<Ratio> ratios() {
        return ratios;
    }

    double geometricMean() {
        return Math.exp(ratios.stream()
                .mapToDouble(ratio -> Math.log(ratio.value))
                .average()
                .orElse(Double.NaN));
    }

    private void appendRows(Results results, List<Trial> trials, int metricIndex) {
        Workload workload = trials.get(0).workload();
        Metric metric = workload.metrics().get(metricIndex);
        Function<Trial, double[]> values = trial -> results.values(trial, metricIndex);
        Comparator<Trial> byMerit = Comparator.comparingDouble(trial -> metric.merit(median(values.apply(trial))));
        Trial subject = best(trials, Role.SUBJECT, byMerit);
        Trial rival = best(trials, Role.RIVAL, byMerit);
        for (Trial trial : trials) {
            double[] own = values.apply(trial);
            String ratioCell = "";
            String targetCell = "";
            if (subject != null && trial.contender().role() != Role.SUBJECT) {
                double[] subjects = values.apply(subject);
                double ratio = median(IntStream.range(0, own.length)
                        .mapToDouble(round -> metric.merit(subjects[round]) / metric.merit(own[round]))
                        .toArray());
                ratioCell = digits(ratio);
                if (trial.equals(rival)) {
                    targetCell = digits(metric.target()) + (ratio >= metric.target() ? ", met" : ", **missed**");
                    if (metricIndex == 0 && (trial.engine() == Engine.JET || trial.engine() == Engine.FLINK)) {
                        ratios.add(new Ratio(workload.name(), ratio));
                    }
                }
            }
            String range = digits(Arrays.stream(own).min().orElseThrow()) + " to "
                    + digits(Arrays.stream(own).max().orElseThrow());
            table.append(String.join(
                            " | ",
                            "| " + workload.name(),
                            trial.label(),
                            digits(median(own)),
                            range,
                            metric.unit(),
                            ratioCell,
                            targetCell))
                    .append(" |\n");
        }
    }

    private static @Nullable Trial best(List<Trial> trials, Role role, Comparator<Trial> byMerit) {
        return trials.stream()
                .filter(trial -> trial.contender().role() == role)
                .max(byMerit)
                .orElse(null);
    }

    private static double median(double[] values) {
        double[] sorted = Arrays.stream(values).sorted().toArray();
        return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
    }

    private static String digits(double value) {
        return BigDecimal.valueOf(value)
                .round(new MathContext(3))
                .stripTrailingZeros()
                .toPlainString();
    }
}
