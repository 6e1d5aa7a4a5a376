package dev.penstock.engine.memory;

import static org.assertj.core.api.Assertions.assertThat;

import dev.penstock.Penstock;
import dev.penstock.aggregate.Aggregates;
import dev.penstock.codec.key.Keys;
import dev.penstock.io.Sources;
import dev.penstock.pipeline.KeyedStage;
import dev.penstock.pipeline.Pipeline;
import dev.penstock.pipeline.Stage;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.LongUnaryOperator;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each job has default settings, a heap of 256 MB, and must hold over 2,560 MB of text, not counting any overhead. */
@Tag("long")
class LargeInputTest {
    private static final int TEXT_CHARS = 256;
    private static final long ROWS = 10L * (256 << 20) / TEXT_CHARS;
    private static final String PADDING = "-".repeat(TEXT_CHARS);

    private record Row(long index, long key, String text) {
        static Row of(long index, long key) {
            return new Row(index, key, textOf(key));
        }
    }

    private static String textOf(long key) {
        return Long.toString(key).concat(PADDING);
    }

    @ParameterizedTest
    @ValueSource(strings = {"groupBy", "groupToLists", "distinct", "sort", "join", "skewedJoin"})
    @Timeout(value = 15, unit = TimeUnit.MINUTES)
    void tenTimesTheHeapGivesTheRightResult(String job, @TempDir Path directory) throws Exception {
        assertThat(SmallHeap.run(directory, List.of("-Xmx256m"), LargeInputTest.class, job))
                .contains("exact");
        assertThat(directory).isEmptyDirectory();
    }

    /** Each job gives one fingerprint for each result, and their sum is also worked out without the engine. */
    public static void main(String[] args) {
        Pipeline p = Pipeline.create();
        LongStream indexes = LongStream.range(0, ROWS);
        switch (args[0]) {
            case "groupBy" ->
                check(
                        p.readFrom(Sources.generate(ROWS + ROWS / 4, index -> textOf(index % ROWS)))
                                .groupingKey(text -> text)
                                .aggregate(Aggregates.counting())
                                .map(count -> 3 * keyOf(count.getKey()) + count.getValue()),
                        indexes.map(key -> 3 * key + (key < ROWS / 4 ? 2 : 1)));
            case "groupToLists" ->
                check(
                        p.readFrom(Sources.generate(ROWS, index -> Row.of(index, index % 1000)))
                                .groupingKey(Row::key)
                                .aggregate(Aggregates.toList())
                                .flatMap(Map.Entry::getValue)
                                .map(row -> row.index + keyOf(row.text)),
                        indexes.map(index -> index + (index % 1000)));
            case "distinct" ->
                check(
                        p.readFrom(Sources.generate(ROWS + ROWS / 4, index -> textOf(index % ROWS)))
                                .distinct()
                                .map(LargeInputTest::keyOf),
                        indexes);
            case "sort" -> sort(p);
            case "join" -> join(p, index -> index);
            default -> join(p, index -> index % 2 == 0 ? 6 : index);
        }
    }

    private static void sort(Pipeline p) {
        long[] position = {0};
        check(
                p.readFrom(Sources.generate(ROWS, index -> Row.of(index, index * 1_000_003 % ROWS)))
                        .sort(Comparator.comparingLong(Row::key))
                        .map(row -> ROWS * position[0]++ + keyOf(row.text)),
                LongStream.range(0, ROWS).map(key -> ROWS * key + key));
    }

    /** The right side has the keys that are divisible by three. */
    private static void join(Pipeline p, LongUnaryOperator leftKey) {
        long half = ROWS / 2;
        KeyedStage<Long, Row> left = p.readFrom(
                        Sources.generate(half, index -> Row.of(index, leftKey.applyAsLong(index))))
                .groupingKey(Row::key);
        KeyedStage<Long, Row> right = p.readFrom(Sources.generate(half, index -> Row.of(index, 3 * index)))
                .groupingKey(Row::key);
        check(
                left.leftJoin(right, (a, b) -> ROWS * a.index + (b == null ? -1 : b.index + keyOf(b.text))),
                LongStream.range(0, half).map(index -> {
                    long key = leftKey.applyAsLong(index);
                    return ROWS * index + (key % 3 == 0 ? key / 3 + key : -1);
                }));
    }

    private static long keyOf(String text) {
        return Long.parseLong(text, 0, text.length() - TEXT_CHARS, 10);
    }

    private static void check(Stage<Long> fingerprints, LongStream expected) {
        try (Penstock engine = Penstock.embedded()) {
            assertThat(engine.collect(fingerprints.aggregate(Aggregates.summingLong(value -> Keys.mix(value) >> 32))))
                    .containsExactly(
                            expected.map(value -> Keys.mix(value) >> 32).sum());
        }
        System.out.println("exact");
    }
}
