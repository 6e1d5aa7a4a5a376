package dev.penstock.testkit;

import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.penstock.aggregate.Aggregates;
import dev.penstock.io.Sinks;
import dev.penstock.job.Failure;
import dev.penstock.job.JobFailedException;
import dev.penstock.job.JobStatus;
import dev.penstock.job.Metric;
import dev.penstock.pipeline.Service;
import dev.penstock.pipeline.Stage;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TestDriverTest {
    private final TestDriver driver = new TestDriver();

    @Test
    void itemsKeepTheirOrderAndTimestamps() {
        TestInput<String> in = driver.input();
        TestOutput<Integer> lengths = driver.output(in.stage().rebalance().map(String::length));

        in.add("a", 5).add("bb", -1);
        assertThat(lengths.take()).containsExactly(1, 2);
        in.watermark(7).add("ccc");

        assertThat(lengths.take()).containsExactly(3);
        assertThat(lengths.timestamped()).hasToString("[1@5, 2@-1, 3@7]");
    }

    @Test
    void timeIsThatOfTheSlowestInputAlsoAfterARestore() {
        TestInput<String> left = driver.input();
        TestInput<String> right = driver.input();
        TestOutput<String> out = driver.output(left.stage().merge(right.stage()).distinct());

        left.watermark(10).add("a", 1000);
        assertThat(out.watermark()).isEqualTo(Long.MIN_VALUE);
        right.watermark(5);
        assertThat(out.watermark()).isEqualTo(5);
        driver.crashAndRestore();
        right.watermark(20);
        assertThat(out.watermark()).isEqualTo(10);
        left.end();
        assertThat(out.watermark()).isEqualTo(20);
    }

    @Test
    void stateSurvivesCrashesAtAnyParallelism() {
        for (int seed = 0; seed < 20; seed++) {
            TestDriver seeded = new TestDriver(seed).setParallelism(4);
            TestInput<Integer> in = seeded.input();
            TestOutput<Map.Entry<Integer, Long>> counts =
                    seeded.output(in.stage().groupingKey(n -> n).rollingAggregate(Aggregates.counting()));
            long round = 0;
            for (int parallelism : new int[] {1, 3, 11, 2}) {
                in.add(1);
                seeded.checkpoint();
                in.addAll(List.of(2, 3), n -> 0);
                seeded.crashAndRestore(parallelism);
                round++;
                assertThat(counts.take()).containsExactlyInAnyOrder(entry(1, round), entry(2, round), entry(3, round));
            }
        }
    }

    @Test
    void boundedInputIsAggregatedWhenItEnds() {
        TestInput<Integer> in = driver.boundedInput();
        TestOutput<Long> sum = driver.output(in.stage().aggregate(Aggregates.summingLong(n -> n)));

        in.add(1).add(2);
        driver.crashAndRestore(2);
        in.add(4);
        assertThat(sum.items()).isEmpty();
        in.end();

        assertThat(sum.items()).containsExactly(7L);
        assertThat(driver.status()).isEqualTo(JobStatus.COMPLETED);
        assertThatIllegalStateException().isThrownBy(() -> in.add(1)).withMessage("This input has ended");
        assertThatIllegalStateException().isThrownBy(driver::crashAndRestore).withMessageContaining("has completed");
    }

    @Test
    void sourceHasAWatermarkForEachSplitUntilOneIsIdle() {
        TestSource<Long> topic = driver.source(2);
        TestOutput<Long> out = driver.output(driver.pipeline()
                .readFrom(topic)
                .withIdleTimeout(Duration.ofSeconds(5))
                .withTimestamps(time -> time, Duration.ofMillis(2)));

        topic.add(0, 100L).add(1, 10L);
        assertThat(out.watermark()).isEqualTo(8);
        driver.advanceClock(Duration.ofSeconds(3));
        topic.add(0, 200L);
        driver.advanceClock(Duration.ofSeconds(3));

        assertThat(out.watermark()).isEqualTo(198);
        assertThat(driver.clockMillis()).isEqualTo(6000);
        assertThat(driver.metrics().total(Metric.ITEMS_READ)).isEqualTo(3);
    }

    @Test
    void clockEndsATimeout() {
        TestInput<String> in = driver.input();
        Stage<String> calls = in.stage().mapAsync(item -> new CompletableFuture<String>(), 4, Duration.ofHours(1));
        TestOutput<Failure> failures = driver.output(calls.failures());

        in.add("a");
        driver.advanceClock(Duration.ofMinutes(59));
        assertThat(failures.items()).isEmpty();
        driver.advanceClock(Duration.ofMinutes(1));

        assertThat(failures.items()).extracting(Failure::item).containsExactly("a");
    }

    @Test
    void failureIsThrownByTheCallThatCausedIt() {
        TestInput<String> in = driver.input();
        driver.output(in.stage().map(Integer::valueOf).setName("parse"));

        assertThatThrownBy(() -> in.add("x"))
                .isInstanceOf(JobFailedException.class)
                .hasMessageStartingWith("Stage \"parse\" failed on \"x\"");
    }

    @Test
    void crashAndCloseReleaseServices() {
        AtomicInteger closed = new AtomicInteger();
        Service<AutoCloseable> service = Service.shared(() -> closed::incrementAndGet);
        TestInput<String> in = driver.input();
        driver.output(in.stage().mapUsingService(service, (unused, item) -> item));

        driver.crashAndRestore();
        assertThat(closed).hasValue(1);
        driver.close();
        assertThat(closed).hasValue(2);
    }

    @Test
    void seedDecidesTheSchedule() {
        assertThat(arrivalOrder(1)).isEqualTo(arrivalOrder(1)).isNotEqualTo(arrivalOrder(2));
    }

    private static List<Integer> arrivalOrder(long seed) {
        TestDriver seeded = new TestDriver(seed);
        TestInput<Integer> in = seeded.input();
        TestOutput<Integer> out = seeded.output(in.stage().distinct());
        in.addAll(IntStream.range(0, 100).boxed().toList(), n -> n);
        return out.items();
    }

    @Test
    void misuseIsNamed() {
        TestInput<String> in = driver.input();
        driver.output(in.stage());
        in.watermark(5);

        assertThatIllegalArgumentException().isThrownBy(() -> in.watermark(4)).withMessageContaining("from 5 to 4");
        assertThatIllegalStateException()
                .isThrownBy(() -> driver.output(in.stage()))
                .withMessageContaining("has started");
        in.stage().writeTo(Sinks.noop());
        assertThatIllegalStateException().isThrownBy(() -> in.add("a")).withMessageContaining("has started");
    }
}
