package dev.penstock.pipeline;

import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.penstock.EmbeddedTest;
import dev.penstock.aggregate.Aggregate;
import dev.penstock.aggregate.Aggregates;
import dev.penstock.codec.key.Keys;
import dev.penstock.function.Fn;
import dev.penstock.window.Windows;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class KeyedStageTest extends EmbeddedTest {
    private enum Colour {
        RED
    }

    @SuppressWarnings("ArrayRecordComponent")
    private record Tagged(Colour colour, List<int[]> parts) {}

    private static final class NoEquals {}

    private record Colliding(long id) {
        static final LongAdder HASHED = new LongAdder();

        @Override
        public boolean equals(Object other) {
            return other instanceof Colliding that && that.id == id;
        }

        @Override
        public int hashCode() {
            HASHED.increment();
            return 1;
        }
    }

    @Test
    void aggregateAndReduceGiveOneEntryForEachKey() {
        KeyedStage<Long, Long> byParity = numbers(1000).groupingKey(n -> n % 2);

        assertThat(engine.collect(byParity.aggregate(Aggregates.counting())))
                .containsExactlyInAnyOrder(entry(0L, 500L), entry(1L, 500L));
        assertThat(engine.collect(byParity.reduce(Math::max)))
                .containsExactlyInAnyOrder(entry(0L, 998L), entry(1L, 999L));
    }

    /** Senders let items wait once their table is this large. */
    @Test
    void manyKeysWithObjectsKeepTheirItemsInOrder() {
        int keys = 12_001;
        Stage<Long> numbers = numbers(10L * keys).setParallelism(1);
        Fn<Long, List<Long>> key = n -> List.of(n % keys);

        assertThat(engine.collect(numbers.groupingKey(key).aggregate(Aggregates.toList())))
                .hasSize(keys)
                .allMatch(entry -> entry.getValue().equals(series(entry.getKey().get(0), keys, 10)));
        assertThat(engine.collect(numbers.addTimestamps(n -> n, Duration.ZERO)
                        .groupingKey(key)
                        .window(Windows.tumbling(Duration.ofMillis(5L * keys)))
                        .aggregate(Aggregates.toList())))
                .hasSize(2 * keys)
                .allMatch(window -> window.result()
                        .equals(series(window.start() + window.key().get(0), keys, 5)));
    }

    private static List<Long> series(long first, long step, int count) {
        return LongStream.iterate(first, n -> n + step).limit(count).boxed().toList();
    }

    @Test
    void anItemThatWaitedIsNotBlamedOnTheRecordThatWasReadLast() {
        Stage<Map.Entry<List<Long>, Long>> sums = numbers(20_000)
                .setParallelism(1)
                .groupingKey(List::of)
                .aggregate(Aggregates.summingLong(n -> 1 / (n - 15_000)));

        assertThatThrownBy(() -> engine.collect(sums)).hasMessageContaining("failed on 15000: ArithmeticException");
    }

    @Test
    void onlyAnUnkeyedAggregateEmitsForEmptyInput() {
        Stage<Long> none = numbers(0);

        assertThat(engine.collect(none.aggregate(Aggregates.counting()))).containsExactly(0L);
        assertThat(engine.collect(none.groupingKey(n -> n).aggregate(Aggregates.counting())))
                .isEmpty();
    }

    @Test
    void aNullResultSkipsOnlyItsKey() {
        Aggregate<String, ?, Long> repeated = Aggregates.<String>counting().andThen(count -> count > 1 ? count : null);
        assertThat(engine.collect(items("a", "b", "a").groupingKey(word -> word).aggregate(repeated)))
                .containsExactly(entry("a", 2L));
    }

    @Test
    void rollingAggregateEmitsResultsThatStayAsTheyWere() {
        assertThat(engine.collect(items("a", "b", "c").groupingKey(word -> 0).rollingAggregate(Aggregates.toList())))
                .extracting(Map.Entry::getValue)
                .containsExactly(List.of("a"), List.of("a", "b"), List.of("a", "b", "c"));
    }

    @Test
    void distinctKeepsTheFirstOfEachKey() {
        assertThat(engine.collect(items("ant", "bee", "ape", "bat")
                        .groupingKey(word -> word.charAt(0))
                        .distinct()))
                .containsExactlyInAnyOrder("ant", "bee");
    }

    @Test
    void itemsOfOneKeyAndSplitKeepTheirOrderThroughAWiderStage() {
        Stage<Map.Entry<Long, List<Long>>> lists = items(range(0, 3000).toArray(Long[]::new))
                .map(n -> n)
                .setParallelism(5)
                .groupingKey(n -> n % 7)
                .aggregate(Aggregates.toList());

        assertThat(engine.collect(lists))
                .hasSize(7)
                .allSatisfy(list -> assertThat(list.getValue()).isSorted());
    }

    @Test
    void keysCompareByContent() {
        Stage<Object> keys = items(1, 2)
                .flatMap(round -> List.of(
                        1,
                        1L,
                        "1",
                        "",
                        "seventeen letters",
                        "seventeen letters!",
                        "é",
                        Colour.RED,
                        new byte[] {1},
                        new Tagged(Colour.RED, List.of(new int[] {1})),
                        new Tagged(Colour.RED, List.of(new int[] {2}))));

        assertThat(engine.collect(keys.groupingKey(key -> key).aggregate(Aggregates.counting())))
                .extracting(Map.Entry::getValue)
                .hasSize(11)
                .containsOnly(2L);
    }

    @Test
    void aNullKeyNamesItsStage() {
        assertThat(failureOf(items("a").groupingKey(word -> null).distinct().setName("first")))
                .hasMessageStartingWith("Stage \"first\" failed on index 0 (\"a\")")
                .hasMessageContaining("The key is null");
    }

    @Test
    void aKeyWithoutValueEqualityIsRefusedByName() {
        assertThat(failureOf(items(new NoEquals()).distinct())).hasMessageContaining(NoEquals.class.getName());
    }

    @Test
    void aKeysOwnHashCodeIsNeverUsedSoItsCollisionsCostNothing() {
        Stage<Colliding> keys = numbers(20_000).map(n -> new Colliding(n / 2));

        assertThat(engine.collect(keys.distinct().aggregate(Aggregates.countingDistinct())))
                .containsExactly(10_000L);
        assertThat(Colliding.HASHED.sum()).isZero();
    }

    @Test
    void stringsWithOneHashCodeHaveDifferentKeyHashes() {
        Stage<String> words = numbers(1 << 12)
                .map(n -> Long.toBinaryString(n | 1 << 12).replace("0", "Aa").replace("1", "BB"));

        assertThat(engine.collect(words.map(String::hashCode).distinct())).hasSize(1);
        assertThat(engine.collect(words.map(Keys::hash).distinct())).hasSize(1 << 12);
        assertThat(engine.collect(words.distinct())).hasSize(1 << 12);
    }
}
