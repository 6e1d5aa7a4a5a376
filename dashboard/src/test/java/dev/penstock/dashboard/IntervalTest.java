package dev.penstock.dashboard;

import static org.assertj.core.api.Assertions.assertThat;

import dev.penstock.job.JobGraph;
import dev.penstock.job.JobMetrics;
import dev.penstock.job.Metric;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class IntervalTest {
    private static final JobGraph GRAPH = new JobGraph(
            List.of(
                    new JobGraph.Stage("in", "source", "in", 1, List.of()),
                    new JobGraph.Stage("count", "window", "count", 8, List.of(new JobGraph.Input("in", "by key")))),
            true,
            false);

    private static Interval twoSeconds(Map<Metric, Long> in, Map<Metric, Long> count) {
        return new Interval(reading(0, Map.of(Metric.INPUT_SIZE, 100L), Map.of()), reading(2000, in, count));
    }

    private static Interval.Reading reading(long millis, Map<Metric, Long> in, Map<Metric, Long> count) {
        return new Interval.Reading(
                millis,
                new JobMetrics(
                        GRAPH,
                        Map.of("in", in, "count", count),
                        Map.of(),
                        List.of(),
                        Map.of(),
                        null,
                        List.of(),
                        JobMetrics.Checkpoints.NONE,
                        0,
                        null,
                        null,
                        JobMetrics.Cluster.NONE));
    }

    @Test
    void ratesAndTimeLeftFollowFromTheGrowth() {
        Interval interval = twoSeconds(
                Map.of(Metric.ITEMS_READ, 500L, Metric.INPUT_SIZE, 100L, Metric.INPUT_DONE, 25L),
                Map.of(Metric.BUSY_MILLIS, 4000L));

        assertThat(interval.stages().get(0).itemsPerSecond()).isEqualTo(250);
        assertThat(interval.stages().get(1).busy()).isEqualTo(0.25);
        assertThat(interval.secondsLeft()).isEqualTo(6);
    }

    @Test
    void jobThatKeepsUpHasNoSlowStage() {
        Interval interval = twoSeconds(Map.of(Metric.BUSY_MILLIS, 300L), Map.of(Metric.BUSY_MILLIS, 2000L));

        assertThat(Interval.slowStage(interval.stages())).isNull();
    }

    @Test
    void stageWithOneHotTaskIsSlowThoughItsFeederIsBusier() {
        Interval interval = twoSeconds(
                Map.of(Metric.BUSY_MILLIS, 400L, Metric.BACKPRESSURE_MILLIS, 1600L), Map.of(Metric.BUSY_MILLIS, 2000L));

        assertThat(Interval.slowStage(interval.stages())).isEqualTo("count");
    }
}
