package dev.penstock.benchmarks;

import static dev.penstock.benchmarks.harness.Engine.FLINK;
import static dev.penstock.benchmarks.harness.Engine.JET;
import static dev.penstock.benchmarks.harness.Engine.LOOPS;
import static dev.penstock.benchmarks.harness.Engine.PENSTOCK;
import static org.assertj.core.api.Assertions.assertThat;

import dev.penstock.benchmarks.harness.Contender;
import dev.penstock.benchmarks.harness.Engine;
import dev.penstock.benchmarks.harness.Metric;
import dev.penstock.benchmarks.harness.Sample;
import dev.penstock.benchmarks.harness.Trial;
import dev.penstock.benchmarks.harness.Workload;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ReportTest {
    private static final long CHECKSUM = 7;

    @Test
    void targetIsJudgedByTheMedianOfPairsAgainstTheFasterPeer() {
        List<Trial> trials = trials(Metric.rate(5), on(PENSTOCK), on(JET), on(FLINK), on(LOOPS));
        Results results = results(trials, new double[][] {{60, 100, 90}, {10, 10, 10}, {20, 25, 10}, {200, 200, 200}});

        assertThat(new Report(results).markdown().lines().skip(2))
                .containsExactly(
                        "| job | Penstock | 90 | 60 to 100 | million/s |  |  |",
                        "| job | Jet | 10 | 10 to 10 | million/s | 9 |  |",
                        "| job | Flink | 20 | 10 to 25 | million/s | 4 | 5, **missed** |",
                        "| job | Plain loops | 200 | 200 to 200 | million/s | 0.45 |  |");
    }

    @Test
    void theBestPeerForACostIsTheLowest() {
        List<Trial> trials = trials(Metric.cost("s", 7), on(PENSTOCK), on(JET), on(FLINK));
        Results results = results(trials, new double[][] {{0.25}, {2}, {5}});

        assertThat(new Report(results).markdown()).contains("| Jet | 2 | 2 to 2 | s | 8 | 7, met |", "| s | 20 |  |");
    }

    @Test
    void aDifferentResultInAnyRoundIsADisagreement() {
        List<Trial> trials = trials(Metric.rate(5), on(PENSTOCK), on(JET), Contender.input(trial -> {}));
        Results results = results(trials.subList(0, 2), new double[][] {{1}, {1}});
        assertThat(results.disagreements()).isEmpty();

        results.add(trials.get(1), new Sample(CHECKSUM + 1, List.of(1.0)));

        assertThat(results.disagreements()).singleElement().asString().contains("job", "8=[Jet]");
    }

    @Test
    void theInputAloneHasNoResultToCompare() {
        List<Trial> trials = trials(Metric.rate(5), on(JET), Contender.input(trial -> {}));
        Results results = new Results(trials);
        results.add(trials.get(0), new Sample(CHECKSUM, List.of(1.0)));
        results.add(trials.get(1), new Sample(CHECKSUM + 1, List.of(1.0)));

        assertThat(results.disagreements()).isEmpty();
    }

    private static Contender on(Engine engine) {
        return Contender.timed(engine, trial -> {});
    }

    private static List<Trial> trials(Metric metric, Contender... contenders) {
        Workload workload = Workload.of("job", 1, metric, contenders);
        return Stream.of(contenders)
                .map(contender -> new Trial(workload, contender, Set.of(), 1, List.of()))
                .toList();
    }

    private static Results results(List<Trial> trials, double[][] valuesByTrial) {
        Results results = new Results(trials);
        for (int i = 0; i < trials.size(); i++) {
            for (double value : valuesByTrial[i]) {
                results.add(trials.get(i), new Sample(CHECKSUM, List.of(value)));
            }
        }
        return results;
    }
}
