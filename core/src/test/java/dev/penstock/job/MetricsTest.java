package dev.penstock.job;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.penstock.Penstock;
import dev.penstock.aggregate.Aggregates;
import dev.penstock.io.SimpleEvent;
import dev.penstock.io.Sinks;
import dev.penstock.io.Sources;
import dev.penstock.io.TestSources;
import dev.penstock.pipeline.Pipeline;
import dev.penstock.pipeline.Stage;
import dev.penstock.window.Windows;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Predicate;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MetricsTest {
    private final Penstock engine = Penstock.embedded(new EngineConfig().setThreads(2));
    private final Pipeline pipeline = Pipeline.create();

    @TempDir
    Path directory;

    @AfterEach
    void closeEngine() {
        engine.close();
    }

    private static JobMetrics await(Job job, Predicate<JobMetrics> condition) {
        for (JobMetrics metrics = job.getMetrics(); ; metrics = job.getMetrics()) {
            if (condition.test(metrics)) {
                return metrics;
            }
            assertThat(job.getStatus().isTerminal())
                    .as("ended with %s", metrics)
                    .isFalse();
            LockSupport.parkNanos(5_000_000);
        }
    }

    private static long slowly(long item) throws InterruptedException {
        Thread.sleep(2);
        return item;
    }

    private Stage<Long> numbers(long count) {
        return pipeline.readFrom(Sources.generate(count, i -> i)).setName("numbers");
    }

    private JobConfig checkpointed() {
        return new JobConfig()
                .setName("job")
                .setCheckpointDirectory(directory)
                .setCheckpointInterval(Duration.ofMillis(10));
    }

    @Test
    void graphShowsChainsTasksAndRouting() {
        numbers(5000)
                .filter(i -> i < 3000)
                .groupingKey(i -> i % 7)
                .rollingAggregate(Aggregates.counting())
                .setName("count")
                .setParallelism(3)
                .writeTo(Sinks.noop())
                .setName("out");
        Job job = engine.newJob(pipeline);
        job.join();

        JobMetrics metrics = job.getMetrics();
        assertThat(metrics.graph().stages())
                .extracting(JobGraph.Stage::name, JobGraph.Stage::chain, JobGraph.Stage::tasks)
                .containsExactly(
                        tuple("numbers", "numbers", 2),
                        tuple("filter", "numbers", 2),
                        tuple("count", "count", 3),
                        tuple("out", "count", 3));
        assertThat(metrics.graph().stages().get(2).inputs()).containsExactly(new JobGraph.Input("filter", "by key"));
        assertThat(metrics.count("count", Metric.ITEMS_RECEIVED)).isEqualTo(3000);
        assertThat(metrics.progress()).hasValue(1);
    }

    @Test
    void timeGoesToTheSlowOneOfFusedStagesAndBackpressureToItsFeeder() {
        numbers(Long.MAX_VALUE)
                .rebalance()
                .map(i -> i + 1)
                .setName("quick")
                .map(MetricsTest::slowly)
                .setName("slow")
                .writeTo(Sinks.noop());

        JobMetrics metrics = await(
                engine.newJob(pipeline),
                now -> now.count("slow", Metric.BUSY_MILLIS) > now.total(Metric.BUSY_MILLIS) / 2
                        && now.count("numbers", Metric.BACKPRESSURE_MILLIS) > 0);

        assertThat(metrics.total(Metric.BACKPRESSURE_MILLIS))
                .isEqualTo(metrics.count("numbers", Metric.BACKPRESSURE_MILLIS));
    }

    @Test
    void stageThatWaitsForItsCallsIsBusy() {
        numbers(100_000)
                .mapAsync(i -> new CompletableFuture<Long>())
                .setName("call")
                .writeTo(Sinks.noop());

        JobMetrics metrics = await(
                engine.newJob(pipeline),
                now -> now.count("call", Metric.BUSY_MILLIS) > now.total(Metric.BUSY_MILLIS) / 2);

        assertThat(metrics.total(Metric.BACKPRESSURE_MILLIS)).isZero();
    }

    @Test
    void progressThroughAFileSurvivesSuspension() throws IOException {
        Path file = Files.write(directory.resolve("in.txt"), Collections.nCopies(1000, "line"));
        AtomicBoolean slow = new AtomicBoolean(true);
        pipeline.readFrom(Sources.files(file))
                .map(line -> slow.get() ? slowly(0) : 0)
                .writeTo(Sinks.noop());
        Job job = engine.newJob(pipeline, checkpointed());
        await(job, now -> now.total(Metric.ITEMS_READ) > 5);
        job.suspend();

        assertThat(job.getMetrics().progress()).hasValue(job.getMetrics().total(Metric.ITEMS_READ) / 1000.0);

        slow.set(false);
        job.resume();
        job.join();
        assertThat(job.getMetrics().total(Metric.INPUT_SIZE)).isEqualTo(Files.size(file));
        assertThat(job.getMetrics().progress()).hasValue(1);
    }

    @Test
    void endlessJobShowsWatermarksStateAndCheckpointsButNoProgress() {
        pipeline.readFrom(TestSources.itemStream(1000))
                .withNativeTimestamps(Duration.ZERO)
                .groupingKey(SimpleEvent::sequence)
                .window(Windows.tumbling(Duration.ofDays(1000)))
                .aggregate(Aggregates.counting())
                .setName("window")
                .writeTo(Sinks.noop());

        JobMetrics metrics = await(
                engine.newJob(pipeline, checkpointed()),
                now -> now.checkpoints().completed() > 31
                        && now.checkpoints().stateBytes().get("window") > 1000
                        && now.watermarks().containsKey("window"));

        assertThat(metrics.checkpoints().history())
                .hasSize(30)
                .isSortedAccordingTo(Comparator.comparingLong(JobMetrics.Checkpoint::timeMillis))
                .allMatch(checkpoint -> checkpoint.bytes() > 0 && checkpoint.error() == null);
        assertThat(metrics.graph().bounded()).isFalse();
        assertThat(metrics.graph().checkpointed()).isTrue();
        assertThat(metrics.progress()).isEmpty();
    }

    @Test
    void restartKeepsItsCauseAndCountsSubTasksAfresh() {
        AtomicBoolean failed = new AtomicBoolean();
        Counter tries = Counter.named("tries");
        numbers(1)
                .map(i -> {
                    tries.increment();
                    Counter.SUBTASKS.add(4);
                    Counter.SUBTASKS_DONE.increment();
                    return failed.getAndSet(true) ? i : Long.parseLong("x");
                })
                .setName("parse")
                .writeTo(Sinks.noop());
        Job job = engine.newJob(pipeline, checkpointed());
        job.join();

        JobMetrics metrics = job.getMetrics();
        assertThat(metrics.lastRestart().message()).startsWith("Stage \"parse\" failed");
        assertThat(metrics.lastRestart().stackTrace()).contains("NumberFormatException", "MetricsTest.java");
        assertThat(metrics.count(tries)).isEqualTo(2);
        assertThat(metrics.progress()).hasValue(0.25);
    }

    @Test
    void smallSourceThatHasEndedDoesNotCountAsHalfTheJob() {
        pipeline.readFrom(Sources.items(List.of(1L)))
                .merge(numbers(Long.MAX_VALUE))
                .writeTo(Sinks.noop());

        JobMetrics metrics = await(
                engine.newJob(pipeline),
                now -> now.count("itemsSource", Metric.INPUT_DONE) == 1
                        && now.progress().isPresent());

        assertThat(metrics.progress().getAsDouble()).isLessThan(0.01);
    }

    @Test
    void counterForEachItemIsRefused() {
        numbers(5000)
                .filter(i -> {
                    Counter.named("item " + i).increment();
                    return true;
                })
                .writeTo(Sinks.noop());

        assertThatThrownBy(engine.newJob(pipeline)::join).hasMessageContaining("1000 that a job can have");
    }

    @Test
    void counterOutsideAJobSaysSo() {
        assertThatThrownBy(Counter.named("lost")::increment).hasMessageContaining("runs no job's task");
    }
}
