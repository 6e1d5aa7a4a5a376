package dev.penstock.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.penstock.EmbeddedTest;
import dev.penstock.Serialized;
import dev.penstock.aggregate.Aggregates;
import dev.penstock.engine.job.LocalHost;
import dev.penstock.engine.seeded.SeededScheduler;
import dev.penstock.engine.seeded.SimulatedDisk;
import dev.penstock.function.Comparators;
import dev.penstock.io.SimpleEvent;
import dev.penstock.io.Sinks;
import dev.penstock.io.Sources;
import dev.penstock.io.TestSources;
import dev.penstock.job.EngineConfig;
import dev.penstock.job.JobConfig;
import dev.penstock.plan.Host;
import dev.penstock.window.Windows;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PipelineTest extends EmbeddedTest {
    private Stage<SimpleEvent> endless() {
        return pipeline.readFrom(TestSources.itemStream(1)).withoutTimestamps();
    }

    private void assertRefused(String... parts) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> engine.newJob(pipeline))
                .withMessageContainingAll(parts);
        assertThat(engine.getJobs()).isEmpty();
    }

    private void countWords() {
        Stage<String> words = items("a b", "b").setName("lines").flatMap(line -> List.of(line.split(" ")));
        words.groupingKey(word -> word)
                .aggregate(Aggregates.counting())
                .setName("count \"words\"")
                .setParallelism(2)
                .writeTo(Sinks.map("counts"));
        words.failures().writeTo(Sinks.noop()).setName("drop");
    }

    @Test
    void explainShowsFusedStagesAndExchanges() {
        countWords();
        assertThat(pipeline.explain()).isEqualTo("""
                segment 1: 1 task
                  lines (exactly once)
                    flatMap
                      -> count "words" in segment 2, by key
                      failures: failures
                        drop (at least once)
                segment 2: 2 tasks
                  count "words" (keyed aggregate counting)
                    mapSink(counts) (at least once)
                """);
    }

    @Test
    void mergeIsFusedWithEachOfItsInputs() {
        items("a")
                .setName("left")
                .merge(items("b").setName("right"))
                .map(String::length)
                .rebalance()
                .setParallelism(2)
                .writeTo(Sinks.noop())
                .setName("drop");
        assertThat(pipeline.explain()).isEqualTo("""
                segment 1: 1 task
                  left (exactly once)
                    merge
                      map
                        -> rebalance in segment 3, round robin
                segment 2: 1 task
                  right (exactly once)
                    merge
                      map
                        -> rebalance in segment 3, round robin
                segment 3: 2 tasks
                  rebalance
                    drop (at least once)
                """);
    }

    @Test
    void mergesOfMergesStayAsSmallAsThePipeline() {
        Stage<String> stage = items("a");
        for (int i = 0; i < 40; i++) {
            stage = stage.filter(String::isEmpty).merge(stage.filter(item -> !item.isEmpty()));
        }
        stage.writeTo(Sinks.noop());
        assertThat(pipeline.explain().lines()).hasSizeLessThan(40 * 25);
    }

    @Test
    void dotKeepsNamesAsText() {
        countWords();
        assertThat(pipeline.toDotString()).isEqualTo("""
                digraph job {
                  n0 [label="lines"];
                  n1 [label="flatMap"];
                  n0 -> n1;
                  n2 [label="count \\"words\\""];
                  n1 -> n2 [label="by key"];
                  n3 [label="mapSink(counts)"];
                  n2 -> n3;
                  n4 [label="failures"];
                  n1 -> n4 [label="failures"];
                  n5 [label="drop"];
                  n4 -> n5;
                }
                """);
    }

    @Test
    void aPlanRunsAfterSerialization() throws Exception {
        numbers(10)
                .filter(n -> n > 0)
                .peek(n -> {})
                .flatMap(n -> List.of(n, n))
                .<Long>mapMulti((n, emit) -> emit.accept(n))
                .partition((n, tasks) -> 0)
                .mapUsingService(Service.shared(() -> 10), (factor, n) -> factor * n)
                .mapAsync(CompletableFuture::completedFuture)
                .distinct()
                .groupingKey(n -> n / 50)
                .aggregate(Aggregates.topN(2, Comparators.comparingLong(n -> n)))
                .writeTo(Sinks.map("top"));

        try (Host host = new LocalHost(new EngineConfig(), new SeededScheduler(1, 0), new SimulatedDisk(1))) {
            host.submit(Serialized.copy(pipeline.toPlan()), Serialized.copy(new JobConfig()))
                    .join();
            assertThat(host.map("top")).isEqualTo(Map.of(0L, List.of(40L, 30L), 1L, List.of(90L, 80L)));
        }
    }

    @Test
    void anEmbeddedJobMayCaptureAnything() {
        Object unserializable = new Object();
        assertThat(engine.collect(items(1).map(n -> unserializable))).containsExactly(unserializable);
    }

    @Test
    void anEmptyJobIsRefused() {
        assertRefused("empty");
    }

    @Test
    void aStageWithNoSinkIsRefused() {
        items(1).map(n -> n).setName("loose end");
        assertRefused("\"loose end\"", "writeTo");
    }

    @Test
    void anAggregateOfAnEndlessStreamIsRefused() {
        endless().aggregate(Aggregates.counting()).setName("total").writeTo(Sinks.noop());
        assertRefused("\"total\"", "never emit", "rollingAggregate");
    }

    @Test
    void aWindowWithoutTimestampsIsRefused() {
        endless()
                .window(Windows.tumbling(Duration.ofSeconds(1)))
                .aggregate(Aggregates.counting())
                .writeTo(Sinks.noop());
        assertRefused("needs timestamps", "withTimestamps");
    }

    @Test
    void anEndlessJobWithATransactionalSinkNeedsCheckpoints(@TempDir Path directory) {
        endless().writeTo(Sinks.files(directory));
        assertRefused("never show its output", "setCheckpointDirectory");
    }

    @Test
    void collectRefusesAnEndlessSource() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> engine.collect(endless()))
                .withMessageContaining("never ends");
    }

    @Test
    void wrongArgumentsAreRefusedWhileBuilding() {
        Stage<Integer> stage = items(1);
        Stage<Integer> foreign = Pipeline.create().readFrom(Sources.items(1));

        assertThatThrownBy(() -> stage.merge(foreign)).hasMessageContaining("different pipelines");
        assertThatThrownBy(() -> stage.setParallelism(0)).hasMessageContaining("from 1 to 1024, not 0");
        assertThatThrownBy(() -> stage.setName(" ")).hasMessageContaining("blank");
        assertThatThrownBy(() -> stage.map(null)).hasMessageContaining("must not be null");
        assertThatThrownBy(() -> stage.mapAsync(CompletableFuture::completedFuture, 0, Duration.ofSeconds(1)))
                .hasMessageContaining("not 0");
    }
}
