package dev.penstock.engine.checkpoint;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.penstock.aggregate.Aggregates;
import dev.penstock.engine.embedded.ThreadScheduler;
import dev.penstock.engine.job.LocalHost;
import dev.penstock.io.Sinks;
import dev.penstock.io.Sources;
import dev.penstock.job.Job;
import dev.penstock.job.JobFailedException;
import dev.penstock.job.JobStatus;
import dev.penstock.job.Metric;
import dev.penstock.pipeline.Pipeline;
import dev.penstock.pipeline.Stage;
import dev.penstock.simulation.Feed;
import dev.penstock.simulation.Ledger;
import dev.penstock.simulation.Rig;
import dev.penstock.simulation.Warnings;
import dev.penstock.storage.Disk;
import dev.penstock.window.Windows;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a job gives after a crash. */
@ExtendWith(Warnings.class)
class RestoreTest {
    private static final Path OUT = Path.of("/simulated/out");

    private final Rig rig = new Rig();
    private final Counting counting = new Counting();
    private final Feed<Long> times = new Feed<>(2);
    private final Ledger<String> output = new Ledger<>();

    private Pipeline countPerTen() {
        return countPerTen((pipeline, stage) -> stage);
    }

    private Pipeline countPerTen(BiFunction<Pipeline, Stage<Long>, Stage<Long>> first) {
        Pipeline pipeline = Pipeline.create();
        var windows = first.apply(pipeline, times.readIn(pipeline).withTimestamps(time -> time, Duration.ZERO))
                .window(Windows.tumbling(Duration.ofMillis(10)));
        windows.aggregate(Aggregates.counting())
                .map(window -> "[" + window.start() + "," + window.end() + ")=" + window.result())
                .merge(windows.lateEvents().map(time -> "late " + time))
                .writeTo(output.sink());
        return pipeline;
    }

    @Test
    void aWindowThatHasFiredStaysClosed() {
        times.add(0, 1L, 10L);
        times.add(1, 10L);
        rig.start(countPerTen());
        rig.checkpoint();
        rig.crash();

        times.add(0, 3L);
        times.end();
        rig.start(countPerTen());
        assertThat(output.items()).containsExactlyInAnyOrder("[0,10)=1", "late 3", "[10,20)=2");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void aRestoredSplitHoldsTimeBackBeforeItSpeaks(int threads) {
        times.add(0, 1L);
        times.add(1, 2L);
        rig.start(countPerTen());
        rig.checkpoint();
        rig.crash();

        rig.engine.setThreads(threads);
        times.add(0, 100L);
        rig.start(countPerTen());
        times.add(1, 5L);
        times.end();
        rig.settle();
        assertThat(output.items()).containsExactlyInAnyOrder("[0,10)=3", "[100,110)=1");
    }

    @Test
    void aStageWithATaskForEachSplitDoesNotRestoreTheFastestOnesTime() {
        Pipeline enriched = countPerTen((pipeline, stage) ->
                stage.hashJoin(pipeline.readFrom(Sources.items(0)), time -> 0, row -> row, (time, row) -> time));
        times.add(0, 100L);
        times.add(1, 2L);
        rig.start(enriched);
        rig.checkpoint();
        rig.crash();

        rig.start(enriched);
        times.add(1, 5L);
        times.end();
        rig.settle();
        assertThat(output.items()).containsExactlyInAnyOrder("[0,10)=2", "[100,110)=1");
    }

    @Test
    void aRestoredSplitKeepsItsTimeWhileItIsSilent() {
        times.add(0, 1L, 50L);
        times.add(1, 2L);
        rig.start(countPerTen());
        rig.checkpoint();
        rig.crash();

        times.add(1, 10L);
        rig.start(countPerTen());
        rig.checkpoint();
        assertThat(output.items()).containsExactly("[0,10)=2");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 3, 8})
    void oneKeyRestoresAtAnyParallelism(int threads) {
        rig.engine.setThreads(4);
        counting.runAndCrash(rig, counting.pipeline(), "a", "a");

        rig.engine.setThreads(threads);
        counting.words.add(1, "a");
        rig.start(counting.pipeline());
        rig.checkpoint();
        assertThat(counting.output.items()).containsExactly("a=1", "a=2", "a=3");
    }

    @Test
    void outputShowsOnlyWithItsCheckpoint() {
        counting.words.add(0, "a");
        rig.start(counting.pipeline());
        assertThat(rig.job.getMetrics().total(Metric.ITEMS_WRITTEN)).isOne();
        assertThat(counting.output.items()).isEmpty();
        rig.checkpoint();
        assertThat(counting.output.items()).containsExactly("a=1");
    }

    /** The cuts include those between the last manifest and its commit, and the rerun has more writers. */
    @Test
    void powerMayBeLostAtAnyWrite() throws IOException {
        Pipeline pipeline = Pipeline.create();
        pipeline.readFrom(Sources.generate(12, index -> "k" + index % 3))
                .apply(Counting::counts)
                .writeTo(Sinks.files(OUT));
        List<String> expected = IntStream.range(0, 12)
                .mapToObj(i -> "k" + i % 3 + "=" + (1 + i / 3))
                .toList();
        int writes = 0;
        for (boolean survived = false; !survived; ) {
            writes++;
            for (int seed = 0; seed < 4; seed++) {
                Rig machine = new Rig(seed);
                machine.disk.crashAfter(writes);
                if (catchThrowable(() -> machine.start(pipeline)) == null) {
                    survived = machine.job.getStatus() == JobStatus.COMPLETED;
                }
                machine.crash();
                machine.engine.setThreads(3);
                Throwable refusal = catchThrowable(() -> machine.start(pipeline));
                if (refusal != null) {
                    assertThat(refusal).hasMessageContaining("has completed");
                }
                assertThat(machine.lines(OUT)).as("write %d", writes).containsExactlyInAnyOrderElementsOf(expected);
            }
        }
        assertThat(writes).isGreaterThan(40);
    }

    /** The old execution is at any point of a checkpoint, and its acknowledgements go on arriving. */
    @Test
    void anExecutionThatWasTakenOverStopsAndHarmsNothing() throws IOException {
        for (int seed = 0; seed < 120; seed++) {
            Feed<String> words = new Feed<>(1);
            Pipeline pipeline = Pipeline.create();
            Counting.counts(words.readIn(pipeline).withoutTimestamps()).writeTo(Sinks.files(OUT));
            Rig old = new Rig(seed);
            words.add(0, "a");
            old.submit(pipeline, Rig.config(), WatchedDisk.withoutLocks(old.disk));
            old.checkpoint();
            words.add(0, "a", "b");
            old.settle();
            old.scheduler.advance(10_000);
            for (int step = 0; step < seed % 30; step++) {
                old.scheduler.step();
            }

            Rig successor = new Rig(seed, old.disk);
            successor.submit(pipeline, Rig.config(), WatchedDisk.withoutLocks(old.disk));
            words.add(0, "a");
            while (successor.scheduler.step()) {
                old.scheduler.step();
            }
            old.checkpoint();
            words.end();
            successor.job.join();

            assertThatThrownBy(old.job::join).isInstanceOf(JobFailedException.class);
            assertThat(old.lines(OUT)).as("seed %d", seed).containsExactlyInAnyOrder("a=1", "a=2", "a=3", "b=1");
        }
    }

    @Test
    void aSlowCheckpointHoldsTheValueFromBeforeIt() throws Exception {
        Semaphore writing = new Semaphore(0);
        Semaphore mayWrite = new Semaphore(0);
        Semaphore handled = new Semaphore(0);
        AtomicBoolean slow = new AtomicBoolean();
        Disk disk = WatchedDisk.of(rig.disk, (operation, path) -> {
            if (operation.equals("create") && slow.getAndSet(false)) {
                writing.release();
                mayWrite.acquire();
            }
            return null;
        });
        Pipeline pipeline = counting.pipeline(words -> words.groupingKey(word -> 0)
                .rollingAggregate(Aggregates.toList())
                .peek(list -> handled.release()));
        try (LocalHost host = new LocalHost(rig.engine, new ThreadScheduler(2), disk)) {
            counting.words.add(0, "a");
            Job job = host.submit(pipeline.toPlan(), Rig.config().setCheckpointInterval(Duration.ofDays(1)));
            handled.acquire();
            slow.set(true);
            var export = CompletableFuture.runAsync(() -> job.exportCheckpoint(Path.of("/simulated/export")));
            writing.acquire();
            counting.words.add(0, "b");
            handled.acquire();
            mayWrite.release();
            export.join();
        }
        counting.words.end();
        rig.start(pipeline);
        assertThat(counting.output.items()).containsExactly("0=[a]", "0=[a, b]");
    }

    @Test
    void failuresCanBePartOfState() {
        Pipeline pipeline = counting.pipeline(words -> {
            Stage<String> checked = words.peek(word -> {
                if (word.equals("sql")) {
                    throw new SQLException("no row", "02000", new IOException("reset"));
                }
                Integer.parseInt(word);
            });
            checked.writeTo(Sinks.noop());
            return checked.failures()
                    .groupingKey(failure -> 0)
                    .rollingAggregate(Aggregates.toList())
                    .map(all -> all.getValue().size() < 3 ? null : all.getValue())
                    .flatMap(all -> all.subList(0, 2))
                    .map(failure -> List.of(
                            failure.item(),
                            failure.cause().getClass().getSimpleName(),
                            failure.cause(),
                            String.valueOf(failure.cause().getCause()),
                            failure.cause().getStackTrace()[0].getClassName()));
        });
        counting.runAndCrash(rig, pipeline, "x", "sql");
        counting.words.add(0, "y");
        counting.words.end();
        rig.start(pipeline);
        assertThat(counting.output.items())
                .containsExactly(
                        "[x, NumberFormatException, java.lang.NumberFormatException: For input string: \"x\", null,"
                                + " java.lang.NumberFormatException]",
                        "[sql, StoredException, java.sql.SQLException: no row, java.io.IOException: reset, "
                                + getClass().getName() + "]");
    }

    @Test
    void diskUseFollowsTheStateAndNotTheJobsAge() throws IOException {
        counting.words.add(
                0, IntStream.range(0, 3000).mapToObj(i -> "word " + i).toArray(String[]::new));
        rig.start(counting.pipeline());
        rig.checkpoint();
        rig.checkpoint();
        long unchangedBytes = rig.job.getMetrics().checkpoints().lastBytes();
        assertThat(unchangedBytes).isLessThan(2000);
        for (int round = 0; round < 250; round++) {
            counting.words.add(0, "word " + round % 7);
            rig.checkpoint();
            assertThat(rig.disk.list(Rig.JOB_DIRECTORY)).hasSizeLessThan(105);
        }
        rig.crash();
        counting.words.add(0, "word 0", "word 2999");
        counting.words.end();
        rig.start(counting.pipeline());
        assertThat(counting.output.items()).hasSize(3252).contains("word 0=38", "word 2999=2");
    }
}
