package dev.penstock.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.penstock.aggregate.Aggregates;
import dev.penstock.internal.Millis;
import dev.penstock.io.Sources;
import dev.penstock.job.Failure;
import dev.penstock.job.Metric;
import dev.penstock.pipeline.Stage;
import dev.penstock.pipeline.WindowedKeyedStage;
import dev.penstock.pipeline.WindowedStage;
import dev.penstock.window.Window;
import dev.penstock.window.WindowResult;
import dev.penstock.window.Windows;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class WindowTest {
    private final TestDriver driver = new TestDriver();
    private final TestInput<Double> in = driver.input();

    private static Duration ms(long millis) {
        return Duration.ofMillis(millis);
    }

    private WindowedKeyedStage<String, Double> windowed(Window window) {
        return in.stage().groupingKey(value -> "key").window(window);
    }

    private <K, R> TestOutput<String> text(Stage<WindowResult<K, R>> results) {
        return driver.output(
                results.map(r -> "[" + r.start() + "," + r.end() + ")=" + r.result() + (r.early() ? " early" : "")));
    }

    private TestOutput<String> counts(Window window) {
        return text(windowed(window).aggregate(Aggregates.counting()));
    }

    private TestOutput<String> sums(Window window) {
        return text(windowed(window).aggregate(Aggregates.summingDouble(value -> value)));
    }

    private void addAt(long... timestamps) {
        for (long timestamp : timestamps) {
            in.add((double) timestamp, timestamp);
        }
    }

    @Test
    void windowsStartAtMultiplesOfTheirStepAlsoBeforeTheEpoch() {
        TestOutput<String> out = counts(Windows.tumbling(ms(10)));
        addAt(-15, -10, -1, 0);
        in.end();
        assertThat(out.timestamped()).hasToString("[[-20,-10)=1@-11, [-10,0)=2@-1, [0,10)=1@9]");
    }

    @Test
    void windowFiresWhenTheWatermarkReachesItsEnd() {
        TestOutput<String> out = counts(Windows.tumbling(ms(10)));
        in.add(1.0, 9).watermark(9);
        assertThat(out.take()).isEmpty();
        in.watermark(10);
        assertThat(out.take()).containsExactly("[0,10)=1");
    }

    @Test
    void extremeTimestampsGetTheirWindows() {
        long limit = Millis.LIMIT;
        TestOutput<String> out = counts(Windows.tumbling(ms(limit)));
        addAt(-limit, limit);
        in.end();
        assertThat(out.items()).containsExactly("[" + -limit + ",0)=1", "[" + limit + "," + 2 * limit + ")=1");
    }

    @ParameterizedTest
    @ValueSource(longs = {Long.MAX_VALUE, Long.MAX_VALUE - 5, Long.MIN_VALUE, Long.MIN_VALUE + 1})
    void timestampsThatCouldWrapAreRefused(long timestamp) {
        TestSource<Long> source = driver.source(1);
        text(driver.pipeline()
                .readFrom(source)
                .withTimestamps(time -> time, ms(0))
                .window(Windows.tumbling(ms(10)))
                .aggregate(Aggregates.counting()));
        driver.output(in.stage());
        assertThatThrownBy(() -> source.add(0, timestamp)).hasMessageContaining("The timestamp " + timestamp);
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3})
    void eventsExactlyAGapApartAreTwoSessions(long watermark) {
        TestOutput<String> out = counts(Windows.session(ms(2)));
        in.add(1.0, 1).watermark(watermark).add(1.0, 3).end();
        assertThat(out.items()).containsExactly("[1,3)=1", "[3,5)=1");
    }

    @Test
    void sessionEventBehindTheWatermarkIsLate() {
        WindowedKeyedStage<String, Double> sessions = windowed(Windows.session(ms(5)));
        TestOutput<Double> late = driver.output(sessions.lateEvents());
        TestOutput<String> out = text(sessions.aggregate(Aggregates.counting()));
        in.add(0.0, 0).watermark(6).add(3.0, 3).end();
        assertThat(out.items()).containsExactly("[0,5)=1");
        assertThat(late.items()).containsExactly(3.0);
        assertThat(driver.metrics().total(Metric.LATE_EVENTS)).isEqualTo(1);
    }

    @Test
    void notANumberStaysInItsOwnWindows() {
        TestOutput<String> out = sums(Windows.sliding(ms(2), ms(1)));
        in.add(Double.NaN, 0).add(1.0, 1).add(1.0, 2).end();
        assertThat(out.items()).containsExactly("[-1,1)=NaN", "[0,2)=NaN", "[1,3)=2.0", "[2,4)=1.0");
    }

    @Test
    void resultsOfOneWindowStageAreOnTimeForTheNext() {
        TestOutput<String> out = text(windowed(Windows.tumbling(ms(5)))
                .aggregate(Aggregates.counting())
                .window(Windows.tumbling(ms(10)))
                .aggregate(Aggregates.summingLong(WindowResult::result)));
        addAt(1, 7);
        in.watermark(10);
        assertThat(out.items()).containsExactly("[0,10)=2");
        assertThat(driver.metrics().total(Metric.LATE_EVENTS)).isZero();
    }

    @Test
    void eventCountsInThoseOfItsWindowsThatAreStillOpen() {
        TestOutput<String> out = sums(Windows.sliding(ms(10), ms(5)));
        in.add(1.0, 7).watermark(10).add(10.0, 8).add(100.0, 12).end();
        assertThat(out.items()).containsExactly("[0,10)=1.0", "[5,15)=111.0", "[10,20)=100.0");
    }

    @Test
    void emptyWindowsAreNotVisited() {
        TestOutput<String> out = counts(Windows.tumbling(Duration.ofSeconds(1)));
        addAt(1, 1_700_000_000_000L);
        in.end();
        assertThat(out.items()).containsExactly("[0,1000)=1", "[1700000000000,1700000001000)=1");
    }

    @ParameterizedTest
    @CsvSource({
        "DAYS, Europe/Berlin, 2026-03-29T12:00:00Z, 2026-03-28T23:00:00Z, PT23H",
        "DAYS, Europe/Berlin, 2026-10-25T12:00:00Z, 2026-10-24T22:00:00Z, PT25H",
        "DAYS, America/Sao_Paulo, 2018-11-04T12:00:00Z, 2018-11-04T03:00:00Z, PT23H",
        "DAYS, America/St_Johns, 2010-11-07T03:00:00Z, 2010-11-07T02:30:00Z, PT25H",
        "HOURS, Europe/Berlin, 2026-10-25T01:30:00Z, 2026-10-25T01:00:00Z, PT1H",
        "HOURS, Asia/Kolkata, 2026-01-01T00:00:00Z, 2025-12-31T23:30:00Z, PT1H",
        "WEEKS, UTC, 2026-01-04T23:59:59Z, 2025-12-29T00:00:00Z, P7D",
        "MONTHS, UTC, 2028-02-29T10:00:00Z, 2028-02-01T00:00:00Z, P29D",
        "YEARS, Pacific/Auckland, 2025-12-31T11:00:00Z, 2025-12-31T11:00:00Z, P365D"
    })
    void calendarWindowsFollowTheirZone(ChronoUnit unit, ZoneId zone, Instant event, Instant start, Duration length) {
        TestOutput<String> out = counts(Windows.calendar(unit, zone));
        in.add(1.0, event.toEpochMilli()).end();
        assertThat(out.items())
                .containsExactly(
                        "[" + start.toEpochMilli() + "," + start.plus(length).toEpochMilli() + ")=1");
    }

    @Test
    void earlyResultsComeOnlyForChangedWindowsAndAreIgnoredDownstream() {
        Stage<WindowResult<String, Long>> counts =
                windowed(Windows.tumbling(ms(10))).setEarlyResults(ms(100)).aggregate(Aggregates.counting());
        TestOutput<String> out = text(counts);
        TestOutput<String> total = text(counts.map(WindowResult::result)
                .window(Windows.tumbling(ms(100)))
                .aggregate(Aggregates.summingLong(count -> count)));
        addAt(1, 2);
        driver.advanceClock(ms(100));
        assertThat(out.take()).containsExactly("[0,10)=2 early");
        driver.advanceClock(ms(50));
        addAt(11);
        driver.advanceClock(ms(50));
        assertThat(out.take()).containsExactly("[10,20)=1 early");
        driver.advanceClock(ms(500));
        in.end();
        assertThat(out.take()).containsExactly("[0,10)=2", "[10,20)=1");
        assertThat(total.items()).containsExactly("[0,100)=3");
    }

    @Test
    void sessionsHaveEarlyResults() {
        TestOutput<String> out =
                text(windowed(Windows.session(ms(5))).setEarlyResults(ms(100)).aggregate(Aggregates.counting()));
        addAt(0, 8, 4);
        driver.advanceClock(ms(100));
        assertThat(out.take()).containsExactly("[0,13)=3 early");
    }

    @Test
    void firedWindowDoesNotFireAgainAfterARestore() {
        TestSource<Long> source = driver.source(2);
        WindowedStage<Long> windows = driver.pipeline()
                .readFrom(source)
                .withIdleTimeout(ms(1000))
                .withTimestamps(time -> time, ms(0))
                .window(Windows.tumbling(ms(10)));
        TestOutput<String> out = text(windows.aggregate(Aggregates.counting()));
        TestOutput<Long> late = driver.output(windows.lateEvents());
        driver.output(in.stage());
        source.add(0, 1L).add(0, 15L);
        driver.advanceClock(ms(2000));
        source.add(1, 2L);
        driver.crashAndRestore();
        source.add(1, 3L).end();
        assertThat(out.items()).containsExactly("[0,10)=1", "[10,20)=1");
        assertThat(late.items()).containsExactly(2L, 3L);
    }

    @Test
    void failingEventGoesToFailuresAndTheWindowGoesOn() {
        Stage<WindowResult<String, Long>> sums =
                windowed(Windows.tumbling(ms(10))).aggregate(Aggregates.summingLong(value -> 6 / value.longValue()));
        TestOutput<String> out = text(sums);
        TestOutput<Object> failed = driver.output(sums.failures().map(Failure::item));
        addAt(1, 0, 2);
        in.end();
        assertThat(out.items()).containsExactly("[0,10)=9");
        assertThat(failed.items()).containsExactly(0.0);
    }

    @Test
    void distinctKeepsOneItemAWindow() {
        TestOutput<Double> tumbling =
                driver.output(in.stage().window(Windows.tumbling(ms(10))).distinct());
        TestOutput<Double> sessions =
                driver.output(in.stage().window(Windows.session(ms(10))).distinct());
        TestOutput<Double> keyed =
                driver.output(windowed(Windows.tumbling(ms(10))).distinct());
        in.addAll(List.of(1.0, 2.0, 1.0), value -> 3).add(1.0, 12).end();
        assertThat(tumbling.timestamped().stream().map(Object::toString))
                .containsExactlyInAnyOrder("1.0@9", "2.0@9", "1.0@19");
        assertThat(sessions.items()).containsExactlyInAnyOrder(1.0, 2.0);
        assertThat(keyed.timestamped()).hasToString("[1.0@9, 1.0@19]");
    }

    @Test
    void senselessWindowsAreRefusedWhenBuilt() {
        assertThatThrownBy(() -> Windows.tumbling(Duration.ZERO)).hasMessageContaining("must be positive");
        assertThatThrownBy(() -> Windows.session(ms(-1))).hasMessageContaining("must be positive");
        assertThatThrownBy(() -> Windows.count(0)).hasMessageContaining("must be positive");
        assertThatThrownBy(() -> Windows.sliding(ms(1), ms(2))).hasMessageContaining("in no window");
        assertThatThrownBy(() -> Windows.sliding(Duration.ofDays(1), ms(1))).hasMessageContaining("86400000 windows");
    }

    @Test
    void windowWithoutTimestampsIsRefused() {
        text(driver.pipeline()
                .readFrom(Sources.items(List.of(1)))
                .window(Windows.tumbling(ms(10)))
                .aggregate(Aggregates.counting()));
        assertThatThrownBy(driver::run).hasMessageContaining("Stage \"window\" needs timestamps");
    }
}
