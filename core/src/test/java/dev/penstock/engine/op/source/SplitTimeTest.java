package dev.penstock.engine.op.source;

import static org.assertj.core.api.Assertions.assertThat;

import dev.penstock.aggregate.Aggregates;
import dev.penstock.io.Sinks;
import dev.penstock.io.Source;
import dev.penstock.io.Sources;
import dev.penstock.io.StreamSource;
import dev.penstock.job.JobConfig;
import dev.penstock.job.JobMetrics;
import dev.penstock.pipeline.Pipeline;
import dev.penstock.pipeline.Stage;
import dev.penstock.simulation.Feed;
import dev.penstock.simulation.Rig;
import dev.penstock.simulation.Warnings;
import dev.penstock.window.Windows;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** How the splits of a source move event time. */
@ExtendWith(Warnings.class)
class SplitTimeTest {
    private static final int A = 0;
    private static final int B = 1;

    private final Rig rig = new Rig();
    private final Pipeline pipeline = Pipeline.create();
    private final Feed<Long> feed = new Feed<>(2);
    private final List<String> output = new ArrayList<>();

    private void countPer(long sizeMillis, Stage<Long> times, int threads) {
        var windows = times.window(Windows.tumbling(Duration.ofMillis(sizeMillis)));
        windows.aggregate(Aggregates.counting())
                .map(window -> window.start() + "=" + window.result())
                .merge(windows.lateEvents().map(time -> "late " + time))
                .writeTo(Sinks.forEach(output::add));
        rig.engine.setThreads(threads);
        rig.start(pipeline, new JobConfig());
    }

    private Stage<Long> idleAfterASecond() {
        return feed.readIn(pipeline).withIdleTimeout(Duration.ofSeconds(1)).withTimestamps(time -> time, Duration.ZERO);
    }

    private void add(int split, Long... times) {
        feed.add(split, times);
        rig.settle();
    }

    @ParameterizedTest
    @CsvSource({"1, false", "2, false", "1, true", "2, true"})
    void timeIsAsFarAsTheSlowestSplitWhichTheMetricsName(int threads, boolean afterStatelessSteps) {
        Stage<Long> times = afterStatelessSteps
                ? feed.readIn(pipeline)
                        .withoutTimestamps()
                        .flatMap(List::of)
                        .mapAsync(CompletableFuture::completedStage)
                        .addTimestamps(time -> time, Duration.ZERO)
                : idleAfterASecond();
        countPer(10, times, threads);
        add(A, 1L, 100L);
        add(B, 2L);
        assertThat(output).isEmpty();
        assertThat(rig.job.getMetrics().slowestSplit()).isEqualTo(new JobMetrics.SplitTime("feed", "1", 2));
        add(B, 3L, 200L);
        assertThat(output).containsExactly("0=3");
        assertThat(rig.job.getMetrics().slowestSplit()).isEqualTo(new JobMetrics.SplitTime("feed", "0", 100));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void anIdleSplitHoldsNothingBackUntilItReturns(int threads) {
        countPer(10, idleAfterASecond(), threads);
        rig.advance(900);
        add(A, 1L, 10L);
        assertThat(output).isEmpty();
        rig.advance(100);
        assertThat(output).containsExactly("0=1");

        add(B, 2L, 15L);
        add(A, 30L);
        assertThat(output).containsExactly("0=1", "late 2");
        add(B, 20L);
        assertThat(output).endsWith("10=2");
    }

    @Test
    void aSplitIsIdleAfterAMinuteByDefault() {
        feed.add(A, 1L, 10L);
        countPer(10, feed.readIn(pipeline).withTimestamps(time -> time, Duration.ZERO), 2);
        rig.advance(59_900);
        assertThat(output).isEmpty();
        rig.advance(100);
        assertThat(output).containsExactly("0=1");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void aBlockedSinkIsNotIdleness(int threads) {
        Stage<Long> times = idleAfterASecond();
        times.writeTo(Sinks.forEach(time -> {
            if (time == 100) {
                feed.add(B, 1L, 2L);
                rig.scheduler.advance(5000);
            }
        }));
        countPer(10, times, threads);
        add(A, 100L);
        assertThat(output).isEmpty();
        add(B, 10L);
        assertThat(output).containsExactly("0=2");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void backpressureIsNotIdleness(int threads) {
        CompletableFuture<Void> gate = new CompletableFuture<>();
        countPer(
                10,
                idleAfterASecond()
                        .mapAsync(
                                time -> time == 0
                                        ? gate.thenApply(none -> time)
                                        : CompletableFuture.completedFuture(time),
                                threads,
                                Duration.ofDays(1)),
                threads);
        add(A, 100L);
        add(B, 0L, 1L, 2L);
        for (int second = 0; second < 5; second++) {
            rig.advance(1000);
        }
        gate.complete(null);
        add(B, 10L);
        assertThat(output).containsExactly("0=3");
    }

    @Test
    void aSplitThatIsNotYetOpenHoldsTimeBack() {
        int splits = 100;
        AtomicInteger open = new AtomicInteger();
        AtomicInteger mostOpen = new AtomicInteger();
        Source<Long> latestFirst = Sources.<Long>builder("files", splits, (context, split) -> {
                    mostOpen.accumulateAndGet(open.incrementAndGet(), Math::max);
                    return 10L * (splits - split);
                })
                .onClose(time -> open.decrementAndGet())
                .bounded((time, out) -> {
                    out.add(time);
                    out.finish();
                });
        countPer(10, pipeline.readFrom(latestFirst).addTimestamps(time -> time, Duration.ZERO), 1);
        assertThat(mostOpen.get()).isLessThan(splits);
        assertThat(output).hasSize(splits).allMatch(line -> line.endsWith("=1"));
    }

    /** Both splits have a backlog, but A's time runs a hundred times as fast, and may start in another period. */
    @ParameterizedTest
    @CsvSource({
        "1, 0, 25000, 50000",
        "2, 0, 25000, 50000",
        "1, 9000000000, 500000, 600000",
        "2, 9000000000, 500000, 600000"
    })
    void aSplitThatRunsAheadIsPausedAndDoesNotIdle(int threads, long startOfA, long least, long most) {
        long[] read = new long[2];
        StreamSource<Long> source = Sources.<Integer>builder("backlog", 2, (context, split) -> split)
                .endless((split, out) -> {
                    for (int i = 0; i < 100; i++) {
                        out.add(split == A ? startOfA + 100 * read[A]++ : read[B]++);
                    }
                });
        pipeline.readFrom(source)
                .withIdleTimeout(Duration.ofMillis(1))
                .withTimestamps(time -> time, Duration.ZERO)
                .writeTo(Sinks.noop());
        rig.engine.setThreads(threads);
        rig.submit(pipeline, new JobConfig(), rig.disk);
        while (read[B] < 2_500_000) {
            rig.scheduler.advance(1);
            rig.scheduler.step();
        }
        assertThat(read[A]).isBetween(least, most);
    }

    @Test
    void aSilentSplitPausesNobody() {
        long[] read = new long[1];
        StreamSource<Long> source = Sources.<Integer>builder("backlog", 2, (context, split) -> split)
                .endless((split, out) -> {
                    for (int i = 0; split == A && i < 100 && read[A] < 1_200_000; i++) {
                        out.add(read[A]++);
                    }
                });
        pipeline.readFrom(source).withTimestamps(time -> time, Duration.ZERO).writeTo(Sinks.noop());
        rig.start(pipeline, new JobConfig());
        assertThat(read[A]).isEqualTo(1_200_000);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void theWallClockAdvancesTimeOnlyWhileAllInputIsSilent(int threads) {
        countPer(5000, feed.readIn(pipeline).advanceWhenIdle().withTimestamps(time -> time, Duration.ZERO), threads);
        add(A, 1L);
        for (long time = 2; time < 22; time++) {
            rig.advance(500);
            add(B, time);
        }
        assertThat(output).isEmpty();
        rig.advance(4000);
        assertThat(output).isEmpty();
        rig.advance(1000);
        assertThat(output).containsExactly("0=21");
    }

    @Test
    void withoutThatOptionSilenceFiresNothing() {
        countPer(10, idleAfterASecond(), 2);
        add(A, 1L);
        rig.advance(100_000);
        rig.advance(100_000);
        assertThat(output).isEmpty();
        assertThat(rig.job.getMetrics().slowestSplit()).isNull();
    }

    @Test
    void oneWrongClockDoesNotMakeTheRestLate() {
        countPer(
                10,
                feed.readIn(pipeline).withMaxLead(Duration.ofMinutes(1)).withTimestamps(time -> time, Duration.ZERO),
                2);
        add(A, 1L, 9_000_000L);
        add(B, 2L, 9_000_000L);
        add(A, 3L, 10L);
        add(B, 10L);
        assertThat(output).containsExactly("0=3");
        feed.end();
        rig.job.join();
        assertThat(output).containsExactly("0=3", "10=2", "9000000=2");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void ingestionTimeMovesOnByItselfAndMakesNothingLate(int threads) {
        countPer(1000, feed.readIn(pipeline).withIngestionTimestamps(), threads);
        add(A, 0L);
        rig.advance(1000);
        assertThat(output).containsExactly("0=1");
        rig.advance(100_000);
        feed.add(B, 0L);
        rig.scheduler.advance(-50_000); // The machine's clock is set back.
        feed.add(A, 0L);
        rig.advance(60_000);
        rig.advance(1000);
        assertThat(output).hasSize(2).last().asString().endsWith("=2");
    }
}
