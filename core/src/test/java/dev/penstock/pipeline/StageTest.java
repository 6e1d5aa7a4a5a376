package dev.penstock.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import dev.penstock.EmbeddedTest;
import dev.penstock.aggregate.Aggregates;
import dev.penstock.io.Sinks;
import dev.penstock.job.Job;
import dev.penstock.job.Metric;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class StageTest extends EmbeddedTest {
    @Test
    void mapFilterAndPeekKeepOrderAndDropNulls() {
        List<Integer> seen = new CopyOnWriteArrayList<>();
        Stage<String> out =
                items(1, 2, 3, 4, 5).filter(n -> n != 2).peek(seen::add).map(n -> n == 4 ? null : "#" + n);

        assertThat(engine.collect(out)).containsExactly("#1", "#3", "#5");
        assertThat(seen).containsExactly(1, 3, 4, 5);
    }

    @Test
    void flatMapAndMapMultiSkipNulls() {
        Stage<Integer> out = items(1, 2, 3)
                .flatMap(n -> n == 2 ? null : Arrays.asList(n, null, -n))
                .<Integer>mapMulti((n, emit) -> {
                    emit.accept(n);
                    emit.accept(n > 0 ? 10 * n : null);
                });

        assertThat(engine.collect(out)).containsExactly(1, 10, -1, 3, 30, -3);
    }

    @Test
    void nestedExpansionsKeepOrderUnderBackpressure() {
        Stage<Long> out = items(0L, 1L)
                .<Long>mapMulti((n, emit) -> range(10 * n, 10 * n + 10).forEach(emit))
                .flatMap(n -> range(10 * n, 10 * n + 10))
                .flatMap(n -> range(10 * n, 10 * n + 10))
                .distinct()
                .setParallelism(1);

        assertThat(engine.collect(out)).isEqualTo(range(0, 2000));
    }

    @Test
    void mergeAndFanOutPassEveryItemAlongEveryPath() {
        Stage<Long> source = numbers(500);
        Stage<Long> shifted = source.map(n -> n + 500);
        List<Long> side = listOf(shifted, "side");
        Stage<Number> all = pipeline.merge(source.merge(shifted), items(-1));

        assertThat(engine.collect(all.map(Number::longValue))).containsExactlyInAnyOrderElementsOf(range(-1, 1000));
        assertThat(side).containsExactlyInAnyOrderElementsOf(range(500, 1000));
    }

    @Test
    void aStageMergedWithItselfGivesEachItemTwice() {
        Stage<String> source = items("a", "b");
        assertThat(engine.collect(source.apply(stage -> stage.merge(stage))))
                .containsExactlyInAnyOrder("a", "a", "b", "b");
    }

    @Test
    void rebalanceSpreadsOneSplitOverAllTasks() {
        Stage<Integer> tasks =
                taskOfEach(items(range(0, 30).toArray()).rebalance()).map(Map.Entry::getValue);
        assertThat(engine.collect(tasks.groupingKey(task -> task).aggregate(Aggregates.counting())))
                .extracting(Map.Entry::getValue)
                .containsExactly(10L, 10L, 10L);
    }

    @Test
    void partitionKeepsWhatThePartitionerPutsTogether() {
        Stage<Long> remainders = numbers(90).map(n -> n % 3).partition((n, tasks) -> n.intValue() % tasks);
        List<Map.Entry<Long, Integer>> places =
                engine.collect(taskOfEach(remainders).distinct());

        assertThat(places).extracting(Map.Entry::getKey).containsExactlyInAnyOrder(0L, 1L, 2L);
        assertThat(places).extracting(Map.Entry::getValue).doesNotHaveDuplicates();
    }

    @Test
    void aPartitionOutOfRangeIsNamed() {
        assertThat(failureOf(items("a").partition((item, tasks) -> tasks))).hasMessageContaining("chose 3");
    }

    @Test
    void setParallelismSetsTheNumberOfTasks() {
        Stage<Integer> tasks = taskOfEach(numbers(1000)).setParallelism(7).map(Map.Entry::getValue);
        assertThat(Set.copyOf(engine.collect(tasks))).hasSize(7);
    }

    private static <T> Stage<Map.Entry<T, Integer>> taskOfEach(Stage<T> stage) {
        AtomicInteger tasks = new AtomicInteger();
        return stage.mapUsingService(Service.perTask(tasks::getAndIncrement), (task, item) -> Map.entry(item, task));
    }

    @Test
    void thousandsOfStagesDoNotOverflowTheStack() {
        Stage<Long> stage = items(0L);
        for (int i = 0; i < 2000; i++) {
            stage = stage.map(n -> n + 1);
        }
        assertThat(engine.collect(stage)).containsExactly(2000L);
    }

    @Test
    void aPipelineCanBeRunAgain() {
        Stage<Long> count = numbers(10).aggregate(Aggregates.counting());
        assertThat(engine.collect(count)).isEqualTo(engine.collect(count)).containsExactly(10L);
    }

    @Test
    void metricsCountWhatWasReadAndWritten() {
        numbers(100).setName("in").filter(n -> n < 40).writeTo(Sinks.noop()).setName("out");
        Job job = engine.newJob(pipeline);
        job.join();

        assertThat(job.getMetrics().count("in", Metric.ITEMS_READ)).isEqualTo(100);
        assertThat(job.getMetrics().count("out", Metric.ITEMS_WRITTEN)).isEqualTo(40);
    }
}
