package dev.penstock.testkit.state;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.penstock.aggregate.Aggregates;
import dev.penstock.codec.key.Keys;
import dev.penstock.pipeline.KeyedStage;
import dev.penstock.pipeline.Stage;
import dev.penstock.testkit.TestDriver;
import dev.penstock.testkit.TestInput;
import dev.penstock.testkit.TestOutput;
import dev.penstock.testkit.Timestamped;
import dev.penstock.window.WindowResult;
import dev.penstock.window.Windows;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Compares every streaming join, on shuffled input with crashes, with nested loops over all of that input. */
class StreamJoinModelTest {
    private static final int LAG = 15;

    private record Event(int key, long time, int id) {}

    private record Pair(Event left, Event right) {}

    private final List<Event> lefts = new ArrayList<>();
    private final List<Event> rights = new ArrayList<>();

    static LongStream seeds() {
        return LongStream.range(0, 12);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void joinsEqualBruteForce(long seed) {
        Random random = new Random(Keys.mix(seed));
        int from = random.nextInt(-12, 8);
        int to = from + random.nextInt(12);
        int ttl = random.nextInt(1, 10);
        TestDriver driver = new TestDriver(seed).setParallelism(random.nextInt(1, 4));
        driver.engineConfig().setBatchSize(random.nextInt(1, 20)).setQueueSize(random.nextInt(1, 4));
        TestInput<Event> leftIn = driver.input();
        TestInput<Event> rightIn = driver.input();
        KeyedStage<Integer, Event> left = leftIn.stage().groupingKey(Event::key);
        KeyedStage<Integer, Event> right = rightIn.stage().groupingKey(Event::key);
        Stage<Pair> outerStage =
                left.leftIntervalJoin(right, Duration.ofMillis(from), Duration.ofMillis(to), Pair::new);
        TestOutput<Pair> outer = driver.output(outerStage);
        TestOutput<Pair> inner =
                driver.output(left.intervalJoin(right, Duration.ofMillis(from), Duration.ofMillis(to), Pair::new));
        TestOutput<Pair> expiring = driver.output(left.join(right, Duration.ofMillis(ttl), Pair::new));
        TestOutput<Pair> asOf = driver.output(left.leftAsOfJoin(right, Pair::new));
        TestOutput<Long> counted = driver.output(outerStage
                .window(Windows.tumbling(Duration.ofMillis(1)))
                .aggregate(Aggregates.counting())
                .map(WindowResult::result));

        int keys = random.nextInt(1, 30);
        long[] watermarks = {-50, -50};
        for (int round = 0; round < 40; round++) {
            int side = random.nextInt(2);
            watermarks[side] += random.nextInt(8);
            feed(side == 0 ? leftIn : rightIn, side == 0 ? lefts : rights, watermarks[side], keys, random);
            if (random.nextInt(15) == 0) {
                driver.crashAndRestore(random.nextInt(1, 4));
            } else if (random.nextInt(3) == 0) {
                driver.checkpoint();
            }
        }
        leftIn.end();
        rightIn.end();

        assertSame(interval(from, to, true), outer);
        assertSame(interval(from, to, false), inner);
        assertSame(interval(1 - ttl, ttl - 1, false), expiring);
        assertSame(
                lefts.stream()
                        .map(event -> new Timestamped<>(new Pair(event, version(event)), event.time))
                        .toList(),
                asOf);
        assertThat(counted.items().stream().mapToLong(count -> count).sum())
                .isEqualTo(outer.items().size());
    }

    private static void feed(TestInput<Event> input, List<Event> all, long watermark, int keys, Random random) {
        int first = all.size();
        for (int count = random.nextInt(15); count > 0; count--) {
            all.add(new Event(random.nextInt(keys), watermark + random.nextInt(LAG), all.size()));
        }
        input.watermark(watermark).addAll(all.subList(first, all.size()), Event::time);
    }

    private List<Timestamped<Pair>> interval(int from, int to, boolean outer) {
        List<Timestamped<Pair>> pairs = new ArrayList<>();
        for (Event left : lefts) {
            int before = pairs.size();
            for (Event right : rights) {
                if (left.key == right.key && right.time >= left.time + from && right.time <= left.time + to) {
                    pairs.add(new Timestamped<>(new Pair(left, right), Math.max(left.time, right.time)));
                }
            }
            if (outer && pairs.size() == before) {
                pairs.add(new Timestamped<>(new Pair(left, null), left.time));
            }
        }
        return pairs;
    }

    private Event version(Event left) {
        return rights.stream()
                .filter(right -> right.key == left.key && right.time <= left.time)
                .max(Comparator.comparingLong(Event::time).thenComparingInt(Event::id))
                .orElse(null);
    }

    private static void assertSame(List<Timestamped<Pair>> expected, TestOutput<Pair> actual) {
        assertEquals(new HashSet<>(expected), new HashSet<>(actual.timestamped()));
        assertEquals(expected.size(), actual.items().size());
    }
}
