package dev.penstock.aggregate;

import static dev.penstock.aggregate.Aggregates.allOf;
import static dev.penstock.aggregate.Aggregates.counting;
import static dev.penstock.aggregate.Aggregates.summingLong;
import static java.util.Comparator.naturalOrder;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import dev.penstock.EmbeddedTest;
import dev.penstock.Serialized;
import dev.penstock.codec.Codecs;
import dev.penstock.codec.Encoder;
import dev.penstock.codec.Schema;
import dev.penstock.function.Comparators;
import dev.penstock.io.Sinks;
import dev.penstock.io.Sources;
import dev.penstock.pipeline.Stage;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class AggregatesTest extends EmbeddedTest {
    /** An aggregate, and the same thing said with streams. */
    private record Case(Aggregate<Long, ?, ?> aggregate, Function<Stream<Long>, Object> expected) {
        @Override
        public String toString() {
            return aggregate.name();
        }
    }

    static List<Case> cases() {
        return List.of(
                new Case(counting(), Stream::count),
                new Case(summingLong(n -> n), s -> s.reduce(0L, Long::sum)),
                new Case(
                        Aggregates.summingDouble(n -> n / 2.0),
                        s -> s.mapToDouble(n -> n / 2.0).sum()),
                new Case(
                        Aggregates.summingBigDecimal(BigDecimal::valueOf),
                        s -> BigDecimal.valueOf(s.reduce(0L, Long::sum))),
                new Case(
                        Aggregates.averagingLong(n -> n),
                        s -> s.mapToLong(n -> n).average().orElse(Double.NaN)),
                new Case(
                        Aggregates.averagingDouble(n -> n),
                        s -> s.mapToLong(n -> n).average().orElse(Double.NaN)),
                new Case(
                        Aggregates.<Long>minBy(naturalOrder()),
                        s -> s.min(naturalOrder()).orElse(null)),
                new Case(
                        Aggregates.<Long>maxBy(naturalOrder()),
                        s -> s.max(naturalOrder()).orElse(null)),
                new Case(
                        Aggregates.<Long>topN(6, naturalOrder()),
                        s -> s.sorted(Comparator.reverseOrder()).limit(6).toList()),
                new Case(
                        Aggregates.<Long>bottomN(6, naturalOrder()),
                        s -> s.sorted().limit(6).toList()),
                new Case(Aggregates.toList(), Stream::toList),
                new Case(Aggregates.toSet(), s -> s.collect(Collectors.toSet())),
                new Case(Aggregates.countingDistinct(), s -> s.distinct().count()),
                new Case(
                        Aggregates.countingDistinct(n -> n / 3),
                        s -> s.map(n -> n / 3).distinct().count()),
                new Case(
                        Aggregates.<Long, Long, Long>toMap(n -> n % 3, n -> n, Long::sum),
                        s -> s.collect(toMap(n -> n % 3, n -> n, Long::sum))),
                new Case(Aggregates.groupingBy(n -> n % 3), s -> s.collect(groupingBy(n -> n % 3))),
                new Case(
                        Aggregates.<Long>reducing((a, b) -> b),
                        s -> s.reduce((a, b) -> b).orElse(null)),
                new Case(Aggregates.reducing(0L, (a, b) -> a ^ b), s -> s.reduce(0L, (a, b) -> a ^ b)),
                new Case(
                        Aggregates.mapping(n -> n > 0 ? "#" + n : null, Aggregates.toList()),
                        s -> s.filter(n -> n > 0).map(n -> "#" + n).toList()),
                new Case(
                        Aggregates.filtering(n -> n < 0, counting()),
                        s -> s.filter(n -> n < 0).count()),
                new Case(allOf(counting(), Aggregates.toList()), s -> {
                    List<Long> all = s.toList();
                    return Map.entry((long) all.size(), all);
                }),
                new Case(
                        Aggregates.<Long, Long, Long, Long, Long>allOf(
                                counting(),
                                summingLong(n -> n),
                                summingLong(n -> n * n),
                                (a, b, c) -> a + 2 * b + 3 * c),
                        s -> s.mapToLong(n -> 1 + 2 * n + 3 * n * n).sum()),
                new Case(Aggregate.<Long, Set<Long>, Integer>of(HashSet::new, Set::add, Set::addAll, Set::size), s ->
                        (int) s.distinct().count()),
                new Case(Aggregates.<Long>counting().andThen(count -> -count), s -> -s.count()),
                new Case(Aggregates.fromSupplier(() -> Collectors.<Long>toUnmodifiableList()), Stream::toList));
    }

    private static List<Long> sample(Random random) {
        return random.longs(random.nextInt(40), -20, 20).boxed().toList();
    }

    @ParameterizedTest
    @MethodSource("cases")
    void partsCombineToTheWholeAndNothingSharesAnAccumulator(Case test) throws Exception {
        Aggregate<Long, ?, ?> aggregate = Serialized.copy(test.aggregate);
        Random random = new Random(1);
        for (int round = 0; round < 100; round++) {
            checkParts(aggregate, sample(random), sample(random), test.expected);
        }
    }

    private static <A> void checkParts(
            Aggregate<Long, A, ?> aggregate, List<Long> early, List<Long> late, Function<Stream<Long>, Object> expected)
            throws Exception {
        A later = fold(aggregate, aggregate.create(), late);
        A all = aggregate.combine(fold(aggregate, aggregate.create(), early), later);
        Object result = aggregate.finish(all);
        Object resultAgain = aggregate.finish(all);
        fold(aggregate, all, range(-30, 30));

        Object whole = expected.apply(Stream.concat(early.stream(), late.stream()));
        assertThat(Arrays.asList(result, resultAgain)).containsExactly(whole, whole);
        assertThat((Object) aggregate.finish(later)).isEqualTo(expected.apply(late.stream()));
    }

    private static <A> A fold(Aggregate<Long, A, ?> aggregate, A start, List<Long> items) throws Exception {
        A accumulator = start;
        for (Long item : items) {
            accumulator = aggregate.accumulate(accumulator, item);
        }
        return accumulator;
    }

    @ParameterizedTest
    @MethodSource("cases")
    void theEngineGivesTheSameResultKeyedOrNot(Case test) {
        List<Long> sample = new Random(2).longs(200, -50, 50).boxed().toList();
        Stage<Long> source = pipeline.readFrom(Sources.items(sample));
        List<?> whole = listOf(source.aggregate(test.aggregate), "whole");
        source.groupingKey(n -> n % 4).aggregate(test.aggregate).writeTo(Sinks.map("keyed"));
        engine.newJob(pipeline).join();

        assertThat(whole).singleElement().isEqualTo(test.expected.apply(sample.stream()));
        assertThat(engine.<Long, Object>getMap("keyed"))
                .hasSize(7)
                .allSatisfy((key, result) -> assertThat(result)
                        .isEqualTo(test.expected.apply(sample.stream().filter(n -> n % 4 == key))));
    }

    @ParameterizedTest
    @MethodSource("cases")
    void theAccumulatorSurvivesACheckpoint(Case test) throws Exception {
        checkEncoding(test.aggregate, test.expected);
    }

    @SuppressWarnings("unchecked")
    private static <A> void checkEncoding(Aggregate<Long, A, ?> aggregate, Function<Stream<Long>, Object> expected)
            throws Exception {
        Codecs codecs = new Codecs(AggregatesTest.class.getClassLoader(), Map.of(), Map.of());
        for (int saved : new int[] {0, 10}) {
            Schema schema = codecs.newSchema();
            Encoder out = schema.newEncoder();
            out.writeObject(fold(aggregate, aggregate.create(), range(0, saved)));
            ByteBuffer buffer = out.toBuffer();
            byte[] bytes = new byte[buffer.remaining()];
            buffer.get(bytes);
            A restored = (A) codecs.readSchema(schema.toBytes())
                    .newDecoder(bytes, 0, bytes.length)
                    .readObject();

            assertThat((Object) aggregate.finish(fold(aggregate, restored, range(5, 20))))
                    .isEqualTo(expected.apply(Stream.concat(range(0, saved).stream(), range(5, 20).stream())));
        }
    }

    @Test
    void aSumFailsOnlyIfItsTotalOverflows() {
        Stage<Long> large = items(Long.MAX_VALUE, Long.MAX_VALUE);

        assertThat(failureOf(large.aggregate(summingLong(n -> n)))).hasCauseInstanceOf(ArithmeticException.class);
        assertThat(engine.collect(large.aggregate(Aggregates.averagingLong(n -> n))))
                .containsExactly(0x1p63);
        assertThat(engine.collect(large.merge(items(-Long.MAX_VALUE)).aggregate(summingLong(n -> n))))
                .containsExactly(Long.MAX_VALUE);
    }

    @Test
    void toMapNamesBothValuesOfARepeatedKey() {
        assertThat(failureOf(items("ant", "ape").aggregate(Aggregates.toMap(word -> word.charAt(0), word -> word))))
                .hasMessageContaining("ant and ape");
    }

    @Test
    void aJdkCollectorWorksAcrossTasksAndWhenFinishedOften() {
        Aggregate<Long, ?, String> joined =
                Aggregates.from(Collectors.mapping(n -> "x", Collectors.joining(",", "<", ">")));

        assertThat(engine.collect(numbers(3).aggregate(joined))).containsExactly("<x,x,x>");
        assertThat(engine.collect(
                        numbers(2).groupingKey(n -> 0).rollingAggregate(joined).map(Map.Entry::getValue)))
                .containsExactly("<x>", "<x,x>");
    }

    @Test
    void ofEqualItemsTheEarlierIsTheExtreme() {
        Comparator<String> byLength = Comparators.comparing(String::length);
        assertThat(engine.collect(items("a", "bb", "c", "dd")
                        .aggregate(allOf(Aggregates.minBy(byLength), Aggregates.maxBy(byLength)))))
                .containsExactly(Map.entry("a", "bb"));
    }
}
