package dev.penstock.engine.op.source;

import static org.assertj.core.api.Assertions.assertThat;

import dev.penstock.aggregate.Aggregates;
import dev.penstock.io.Sinks;
import dev.penstock.pipeline.Pipeline;
import dev.penstock.pipeline.Stage;
import dev.penstock.simulation.Feed;
import dev.penstock.simulation.Rig;
import dev.penstock.simulation.Warnings;
import dev.penstock.window.Windows;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a timestamp that is far off does to event time and to state. */
@ExtendWith(Warnings.class)
class WrongTimestampTest {
    private static final long NOW = 1_700_000_000_000L;
    private static final long HOUR = 3_600_000;
    private static final long YEAR = 366 * 24 * HOUR;

    private final Rig rig = new Rig();
    private final Pipeline pipeline = Pipeline.create();
    private final Feed<Long> feed = new Feed<>(1);
    private final Stage<Long> times = feed.readIn(pipeline).withTimestamps(time -> time, Duration.ZERO);
    private final List<String> output = new ArrayList<>();

    /** Counts in windows of 10 ms, which it names by their distance from an origin. */
    private void count(long clockMillis, long origin) {
        var windows = times.window(Windows.tumbling(Duration.ofMillis(10)));
        windows.aggregate(Aggregates.counting())
                .map(window -> (window.start() - origin) + "=" + window.result())
                .merge(windows.lateEvents().map(time -> "late " + (time - origin)))
                .writeTo(Sinks.forEach(output::add));
        start(clockMillis);
    }

    private void numberWithTtl(long clockMillis) {
        times.rebalance()
                .groupingKey(time -> "key")
                .mapStateful(Duration.ofSeconds(10), () -> new int[1], (count, key, time) -> "#" + ++count[0])
                .writeTo(Sinks.forEach(output::add));
        start(clockMillis);
    }

    private void start(long clockMillis) {
        rig.scheduler.advance(clockMillis);
        rig.start(pipeline);
    }

    private void add(long... timestamps) {
        for (long timestamp : timestamps) {
            feed.add(0, timestamp);
            rig.settle();
        }
    }

    @ParameterizedTest
    @CsvSource({
        "1700000000000, 1700000000000, 1700000000000000", // microseconds
        "1700000000000, 1700000000000, 1700007200000", // two hours ahead
        "1700000000000, 1500000000000, 1600000000000", // years ahead, but in the past
        "1700000000000, 4000000000000, 4100000000000", // among data from the future
        "0, 1700000000000, 1700000000000000",
        "0, 0, 1700000000000"
    })
    void oneWrongTimestampMakesNothingLateAndKeepsItsOwnWindow(long clock, long origin, long wrong) {
        count(clock, origin);
        add(origin, origin + 1, origin + 2, wrong, origin + 3, wrong, wrong, origin + 10);
        assertThat(output).containsExactly("0=4");
        feed.end();
        rig.job.join();
        assertThat(output).containsExactly("0=4", "10=1", (wrong - origin) + "=3");
    }

    @ParameterizedTest
    @ValueSource(longs = {0, NOW})
    void theFirstEventIsJudgedByTheWallClock(long clock) {
        count(clock, NOW);
        add(NOW * 1000, NOW, NOW + 10);
        assertThat(output).containsExactly("0=1");
    }

    @Test
    void aFirstEventFarInThePastOnlyDelaysTime() {
        count(NOW, NOW);
        add(0, NOW, NOW + 10, NOW + 11);
        assertThat(output).containsExactly(-NOW + "=1", "0=1");
    }

    @Test
    void aJumpCountsOnceThreeEventsAgreeAndOnlyAsFarAsAllDo() {
        long origin = NOW - 5 * YEAR;
        count(NOW, origin);
        add(origin, origin + 2 * YEAR, origin + 2 * YEAR + 1);
        assertThat(output).isEmpty();
        add(NOW * 1000);
        assertThat(output).containsExactly("0=1");
        add(origin + 2 * YEAR + 10);
        assertThat(output).containsExactly("0=1", 2 * YEAR + "=2");
    }

    @Test
    void dataFromTheFutureMovesTimeWithEachEventOnceItIsBelieved() {
        long origin = NOW + 50 * YEAR;
        count(NOW, origin);
        add(origin, origin + 1, origin + 10);
        assertThat(output).containsExactly("0=2");
        add(origin + 5 * HOUR, origin);
        assertThat(output).containsExactly("0=2", "10=1", "late 0");
    }

    @ParameterizedTest
    @ValueSource(longs = {0, NOW})
    void aClockThatStartsAtZeroDelaysNothing(long origin) {
        count(0, origin);
        add(origin, origin + 48 * HOUR);
        assertThat(output).containsExactly("0=1");
    }

    @Test
    void anEventThatEndsADoubtCanItselfBeLate() {
        count(NOW, NOW);
        feed.add(0, NOW + 10, NOW * 1000, NOW);
        rig.settle();
        assertThat(output).containsExactly("late 0");
    }

    @Test
    void scatteredWrongTimestampsLoseNoEvent() {
        count(NOW, NOW);
        Random random = new Random(1);
        for (int i = 0; i < 2000; i++) {
            for (int wrong = random.nextInt(3); wrong > 0; wrong--) {
                feed.add(0, NOW + 2 * HOUR + (random.nextLong() >>> 20));
            }
            feed.add(0, NOW + i);
        }
        rig.settle();
        assertThat(output).hasSize(199).allMatch(line -> line.endsWith("=10"));
    }

    @ParameterizedTest
    @CsvSource({
        "1700000000000, 1700000000000, 1700000000000000",
        "1700000000000, 1700000000000, 1700007200000",
        "1700000000000, 1500000000000, 1600000000000",
        "0, 0, 1700000000000"
    })
    void aWrongTimestampExpiresNoState(long clock, long origin, long wrong) {
        numberWithTtl(clock);
        add(origin, origin + 1, wrong, origin + 2);
        assertThat(output).containsExactly("#1", "#2", "#3", "#4");
    }

    @ParameterizedTest
    @ValueSource(longs = {NOW - 50 * YEAR, NOW + 50 * YEAR})
    void trueTimestampsExpireStateInAnyPeriod(long origin) {
        numberWithTtl(NOW);
        add(origin, origin + 20_000, origin + 20_001, origin + 40_000);
        assertThat(output).containsExactly("#1", "#1", "#2", "#1");
    }
}
