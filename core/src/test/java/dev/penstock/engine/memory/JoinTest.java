package dev.penstock.engine.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.penstock.aggregate.Aggregates;
import dev.penstock.engine.job.LocalHost;
import dev.penstock.engine.seeded.SeededScheduler;
import dev.penstock.engine.seeded.SimulatedDisk;
import dev.penstock.io.SimpleEvent;
import dev.penstock.io.Sinks;
import dev.penstock.io.Sources;
import dev.penstock.io.TestSources;
import dev.penstock.job.Failure;
import dev.penstock.job.JobConfig;
import dev.penstock.pipeline.KeyedStage;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class JoinTest extends SpillingEngines {
    private record Row(long key, int id, String padding) {}

    private static String pair(Row left, Row right) {
        return (left == null ? "-" : left.id) + ":" + (right == null ? "-" : right.id);
    }

    private static List<Row> rows(int count, int paddingChars, IntToLongFunction key) {
        return IntStream.range(0, count)
                .mapToObj(id -> new Row(key.applyAsLong(id), id, "x".repeat(paddingChars)))
                .toList();
    }

    /** Checks all three kinds against hash maps, in memory and on disk. */
    private void check(List<Row> lefts, List<Row> rights) {
        Map<Long, List<Row>> rightsByKey = rights.stream().collect(Collectors.groupingBy(Row::key));
        Set<Long> leftKeys = lefts.stream().map(Row::key).collect(Collectors.toSet());
        List<String> inner = new ArrayList<>();
        lefts.forEach(
                left -> rightsByKey.getOrDefault(left.key, List.of()).forEach(right -> inner.add(pair(left, right))));
        List<String> outer = new ArrayList<>(inner);
        lefts.stream().filter(left -> !rightsByKey.containsKey(left.key)).forEach(left -> outer.add(pair(left, null)));
        List<String> full = new ArrayList<>(outer);
        rights.stream().filter(right -> !leftKeys.contains(right.key)).forEach(right -> full.add(pair(null, right)));

        KeyedStage<Long, Row> left = pipeline.readFrom(Sources.items(lefts)).groupingKey(Row::key);
        KeyedStage<Long, Row> right = pipeline.readFrom(Sources.items(rights)).groupingKey(Row::key);
        for (long budget : new long[] {AMPLE, 100_000}) {
            assertSameItems(collect(budget, left.join(right, JoinTest::pair)), inner);
            assertSameItems(collect(budget, left.leftJoin(right, JoinTest::pair)), outer);
            assertSameItems(collect(budget, left.fullJoin(right, JoinTest::pair)), full);
        }
    }

    private static void assertSameItems(List<String> actual, List<String> expected) {
        assertThat(actual.stream().sorted().toList())
                .isEqualTo(expected.stream().sorted().toList());
    }

    @Test
    void oneKeyMayHoldHalfOfEitherSide() {
        List<Row> skewed = rows(8000, 100, id -> id % 2 == 0 ? 3 : id);
        List<Row> even = rows(2000, 0, id -> id / 2 * 3L);

        check(skewed, even);
        check(even, skewed);
    }

    @Test
    void oneKeyMayOutgrowTheBudgetOnBothSides() {
        check(rows(60, 20_000, id -> id % 2 == 0 ? 0 : id), rows(50, 20_000, id -> id % 2 == 0 ? 0 : 3L * id));
    }

    @Test
    void aKeyGroupThatOutgrowsTheBudgetIsDividedAgain() {
        List<Long> keys = keysOfOneGroup(900);

        check(rows(1200, 4000, id -> keys.get(id / 2)), rows(1200, 4000, id -> keys.get(300 + id / 2)));
    }

    @Test
    void eitherSideMayBeEmpty() {
        check(List.of(), rows(10, 0, id -> id / 2));
        check(rows(10, 0, id -> id / 2), List.of());
    }

    @Test
    void aLargeSideStreamsThroughASmallOneWithoutSpilling() {
        KeyedStage<Long, Unwritable> large =
                numbers(300_000).map(Unwritable::new).groupingKey(item -> item.number() % 20);
        KeyedStage<Long, Long> small = numbers(10).groupingKey(number -> number);
        large.join(small, (item, number) -> 1)
                .merge(small.join(large, (number, item) -> 1))
                .aggregate(Aggregates.counting())
                .writeTo(Sinks.list("pairs"));

        try (LocalHost host = new LocalHost(config(4_000_000), new SeededScheduler(1, 0), new SimulatedDisk(1))) {
            host.submit(pipeline.toPlan(), new JobConfig()).join();
            assertThat(host.list("pairs")).containsExactly(300_000L);
        }
    }

    @Test
    void keysOfDifferentNumberTypesFail() {
        KeyedStage<Number, Long> longs = numbers(10).groupingKey(number -> number);
        KeyedStage<Number, Long> ints = numbers(10).groupingKey(Long::intValue);

        assertThatThrownBy(() -> collect(AMPLE, longs.join(ints, Long::sum)))
                .hasMessageContainingAll("\"join\"", "Long on the left", "Integer on the right");
    }

    @Test
    void aPairThatTheFunctionThrowsOnIsAFailure() {
        KeyedStage<Long, Long> keyed = numbers(5).groupingKey(number -> number);

        assertThat(collect(AMPLE, keyed.join(keyed, (a, b) -> a / b).failures().map(Failure::item)))
                .containsExactly(Map.entry(0L, 0L));
    }

    @Test
    void anEndlessSideIsRefused() {
        KeyedStage<Long, SimpleEvent> endless =
                pipeline.readFrom(TestSources.itemStream(1)).withoutTimestamps().groupingKey(SimpleEvent::sequence);
        numbers(1).groupingKey(number -> number).leftJoin(endless, (a, b) -> a).writeTo(Sinks.noop());

        assertThatIllegalArgumentException()
                .isThrownBy(pipeline::explain)
                .withMessageContainingAll("\"leftJoin\"", "never ends");
    }
}
