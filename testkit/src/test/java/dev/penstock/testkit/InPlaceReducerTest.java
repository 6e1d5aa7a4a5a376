package dev.penstock.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.penstock.aggregate.Aggregate;
import dev.penstock.aggregate.Aggregates;
import dev.penstock.codec.Copier;
import dev.penstock.function.BiFn;
import dev.penstock.function.Fn;
import dev.penstock.pipeline.Stage;
import dev.penstock.window.Window;
import dev.penstock.window.Windows;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Reducers that add into their first argument give what pure ones do. */
class InPlaceReducerTest {
    private final TestDriver driver = new TestDriver();
    private final TestInput<Long> in = driver.input();

    private static final class Total {
        long sum;
        transient String label = "fresh";
        final Total self = this;
    }

    private record Tally(String word, List<Long> parts) {}

    private record Shape<T>(Fn<Long, T> make, BiFn<T, T, T> add, Fn<T, Long> sum) {
        Stage<Long> sums(Stage<Long> numbers, Window window) {
            return numbers.map(make)
                    .window(window)
                    .aggregate(Aggregates.reducing(add))
                    .map(result -> sum.apply(result.result()));
        }
    }

    private static Shape<long[]> array() {
        return new Shape<>(
                n -> new long[] {n},
                (a, b) -> {
                    a[0] += b[0];
                    return a;
                },
                a -> a[0]);
    }

    static List<Shape<?>> shapes() {
        return List.of(
                array(),
                new Shape<Total>(
                        n -> {
                            Total total = new Total();
                            total.sum = n;
                            total.label = "made";
                            return total;
                        },
                        (a, b) -> {
                            a.self.sum += b.sum;
                            return a;
                        },
                        a -> a.label.equals("made") ? a.sum : -1),
                new Shape<Tally>(
                        n -> new Tally("tea", new ArrayList<>(List.of(n))),
                        (a, b) -> {
                            a.parts.addAll(b.parts);
                            return new Tally(a.word, a.parts);
                        },
                        a -> a.parts.stream().mapToLong(n -> n).sum()),
                new Shape<Map.Entry<String, AtomicLong>>(
                        n -> Map.entry("tea", new AtomicLong(n)),
                        (a, b) -> {
                            a.getValue().addAndGet(b.getValue().get());
                            return a;
                        },
                        a -> a.getValue().get()),
                new Shape<Map<String, long[]>>(
                        n -> new HashMap<>(Map.of("tea", new long[] {n})),
                        (a, b) -> {
                            b.get("tea")[0] += a.get("tea")[0];
                            return b;
                        },
                        a -> a.get("tea")[0]));
    }

    private void addPowersOfTen() {
        in.add(1L, 0).add(10L, 10).add(100L, 20).add(1000L, 30).end();
    }

    @ParameterizedTest
    @MethodSource("shapes")
    void slidingWindowsCountEachItemOnce(Shape<?> shape) {
        TestOutput<Long> byTime =
                driver.output(shape.sums(in.stage(), Windows.sliding(Duration.ofMillis(30), Duration.ofMillis(10))));
        TestOutput<Long> byCount = driver.output(shape.sums(in.stage(), Windows.count(3, 1)));
        addPowersOfTen();
        assertThat(byTime.items()).containsExactly(1L, 11L, 111L, 1110L, 1100L, 1000L);
        assertThat(byCount.items()).containsExactly(111L, 1110L, 1100L, 1000L);
    }

    @Test
    void neitherItemsNorEarlierResultsChange() {
        Stage<long[]> items = in.stage().map(array().make);
        TestOutput<long[]> seen = driver.output(items);
        TestOutput<long[]> rolling = driver.output(items.groupingKey(item -> "all")
                .rollingAggregate(Aggregates.reducing(array().add))
                .map(Map.Entry::getValue));
        addPowersOfTen();
        assertThat(seen.items()).map(item -> item[0]).containsExactly(1L, 10L, 100L, 1000L);
        assertThat(rolling.items()).map(item -> item[0]).containsExactly(1L, 11L, 111L, 1111L);
    }

    @Test
    void anAccumulatorThatIsItsOwnResultIsEmittedAsACopy() {
        Aggregate<Long, List<Long>, List<Long>> all =
                Aggregate.of(ArrayList::new, List::add, List::addAll, list -> list);
        TestOutput<List<Long>> out = driver.output(
                in.stage().groupingKey(item -> "all").rollingAggregate(all).map(Map.Entry::getValue));
        in.add(1L).add(2L);
        assertThat(out.items()).containsExactly(List.of(1L), List.of(1L, 2L));
    }

    @Test
    void whatCannotChangeIsNotCopied() throws Exception {
        record Bid(String item, long cents, Instant time, Object note) {}
        Bid bid = new Bid("tea", 3, Instant.EPOCH, Map.entry(1, "a"));
        assertThat(new Copier().copy(bid)).isSameAs(bid);
    }
}
