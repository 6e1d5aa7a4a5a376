package dev.penstock.engine.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.penstock.Penstock;
import dev.penstock.aggregate.Aggregates;
import dev.penstock.codec.key.Keys;
import dev.penstock.function.Comparators;
import dev.penstock.io.SimpleEvent;
import dev.penstock.io.Sinks;
import dev.penstock.io.Sources;
import dev.penstock.io.TestSources;
import dev.penstock.job.Failure;
import dev.penstock.job.JobFailedException;
import dev.penstock.pipeline.Stage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class SortTest extends SpillingEngines {
    private record Row(long number, double real, String text) {
        static Row at(long index) {
            SplittableRandom random = new SplittableRandom(index);
            double[] special = {Double.NaN, -0.0, 0.0, Double.NEGATIVE_INFINITY, random.nextDouble(-9, 9)};
            StringBuilder text = new StringBuilder();
            for (int left = random.nextInt(11); left > 0; left--) {
                text.append("\0aa\u00fe\u00ff\u0100\uffff".charAt(random.nextInt(7)));
            }
            return new Row(
                    random.nextLong() >> random.nextInt(64), special[Math.min(4, random.nextInt(20))], text.toString());
        }
    }

    /** Each order as the sort gets it, and as the JDK alone would build it. */
    static Stream<Arguments> orders() {
        Map<Comparator<Row>, Comparator<Row>> orders = new LinkedHashMap<>();
        orders.put(Comparators.comparingLong(Row::number), Comparator.comparingLong(Row::number));
        orders.put(Comparators.comparingDouble(Row::real), Comparator.comparingDouble(Row::real));
        orders.put(Comparators.comparing(Row::text), Comparator.comparing(Row::text));
        orders.put(
                Comparators.comparing(Row::real, Comparator.reverseOrder())
                        .thenComparing(Row::text)
                        .reversed(),
                Comparator.comparing(Row::real, Comparator.reverseOrder())
                        .thenComparing(Row::text)
                        .reversed());
        orders.put(
                Comparator.comparing(row -> row.text().length()),
                Comparator.comparing(row -> row.text().length()));
        return orders.entrySet().stream().map(order -> Arguments.of(order.getKey(), order.getValue()));
    }

    /** The small budgets make more runs than one merge takes. */
    @ParameterizedTest
    @MethodSource("orders")
    void sortsAsTheJdkDoesAndKeepsEqualItemsInOrder(Comparator<Row> order, Comparator<Row> reference) {
        List<Row> rows = LongStream.range(0, 20_000).mapToObj(Row::at).toList();
        Stage<Row> sorted = pipeline.readFrom(Sources.items(rows)).sort(order);
        List<Row> expected = rows.stream().sorted(reference).toList();

        for (long budget : new long[] {AMPLE, 1_000_000, 100_000}) {
            assertThat(collect(budget, sorted)).isEqualTo(expected);
            assertThat(collect(budget, sorted.limit(700))).isEqualTo(expected.subList(0, 700));
        }
    }

    @Test
    void aSortBeforeALimitKeepsOnlyThatManyItems() {
        Stage<Unwritable> sorted =
                numbers(300_000).map(Unwritable::new).sort(Comparator.comparing(item -> -item.number()));

        assertThat(collect(1_000_000, sorted.limit(3).map(Unwritable::number)))
                .containsExactly(299_999L, 299_998L, 299_997L);
        assertThatThrownBy(() -> collect(1_000_000, sorted)).hasMessageContainingAll("\"sort\"", "cannot be encoded");
    }

    @Test
    void aSortWithOtherReadersKeepsEverything() {
        Stage<Long> sorted = numbers(1000).sort(Comparator.reverseOrder());

        assertThat(collect(
                        AMPLE, sorted.limit(1).merge(sorted.limit(2)).merge(sorted.aggregate(Aggregates.counting()))))
                .containsExactlyInAnyOrder(999L, 999L, 998L, 1000L);
    }

    @Test
    void limitPassesThatManyOrAll() {
        assertThat(collect(AMPLE, numbers(5000).limit(0))).isEmpty();
        assertThat(collect(AMPLE, numbers(5000).limit(1500))).hasSize(1500).doesNotHaveDuplicates();
        assertThat(collect(AMPLE, numbers(0).sort(Comparator.naturalOrder()).limit(9)))
                .isEmpty();
        assertThatIllegalArgumentException()
                .isThrownBy(() -> numbers(1).limit(-1))
                .withMessageContaining("-1");
    }

    @Test
    void theOrderSurvivesStatelessStepsIntoAFileThatAppearsWhole(@TempDir Path output) throws IOException {
        Path file = output.resolve("report.txt");
        numbers(30_000)
                .sort(Comparator.reverseOrder())
                .flatMap(number -> List.of(number + "a", number + "b"))
                .setParallelism(4)
                .mapAsync(CompletableFuture::completedStage)
                .filter(line -> !line.endsWith("0b") || !Files.exists(file))
                .writeTo(Sinks.<String>files(file).singleFile());

        try (Penstock engine = Penstock.embedded(config(200_000))) {
            engine.newJob(pipeline).join();
        }

        assertThat(Files.readAllLines(file))
                .isEqualTo(LongStream.range(0, 60_000)
                        .mapToObj(line -> (29_999 - line / 2) + (line % 2 == 0 ? "a" : "b"))
                        .toList());
    }

    @Test
    void aFailedJobLeavesNoSingleFile(@TempDir Path output) {
        numbers(100_000)
                .sort(Comparator.reverseOrder())
                .map(number -> 1 / number)
                .writeTo(Sinks.files(output.resolve("report.txt")).singleFile());

        try (Penstock engine = Penstock.embedded(config(AMPLE))) {
            assertThatThrownBy(engine.newJob(pipeline)::join).hasRootCauseInstanceOf(ArithmeticException.class);
        }
        assertThat(output).isEmptyDirectory();
    }

    static Stream<Comparator<Long>> inconsistentOrders() {
        return Stream.of(
                (a, b) -> a.equals(b) ? 0 : 1,
                (a, b) -> a.equals(b) ? 0 : -1,
                (a, b) -> (int) Keys.mix(a) - (int) Keys.mix(b),
                (a, b) -> (int) Keys.mix(31 * a + b),
                (a, b) -> a % 3 == b % 3 ? 0 : (a + 1) % 3 == b % 3 ? -1 : 1);
    }

    @ParameterizedTest
    @MethodSource("inconsistentOrders")
    void anInconsistentComparatorIsReportedWithItsStage(Comparator<Long> order) {
        for (int count : new int[] {20, 20_000}) {
            Stage<Long> sorted = numbers(count).sort(order).setName("by whim");
            for (long budget : new long[] {AMPLE, 50_000}) {
                assertThatThrownBy(() -> collect(budget, sorted))
                        .isInstanceOf(JobFailedException.class)
                        .hasMessageContainingAll("Stage \"by whim\"", "comparator is inconsistent");
            }
        }
    }

    @Test
    void aComparatorThatThrowsIsReportedWithItsStage() {
        Stage<Long> sorted =
                numbers(100).sort((a, b) -> Long.compare(1 / a, 1 / b)).setName("by inverse");

        assertThatThrownBy(() -> collect(AMPLE, sorted))
                .hasMessageContaining("Stage \"by inverse\"")
                .hasRootCauseInstanceOf(ArithmeticException.class);
    }

    @Test
    void anItemWithoutAKeyIsAFailureOfThatItem() {
        Stage<Long> sorted = numbers(100).sort(Comparators.comparing(number -> number == 42 ? null : number));

        assertThat(collect(AMPLE, sorted.failures().map(Failure::item))).containsExactly(42L);
    }

    @Test
    void anEndlessStreamIsRefused() {
        pipeline.readFrom(TestSources.itemStream(1))
                .withoutTimestamps()
                .sort(Comparators.comparingLong(SimpleEvent::sequence))
                .writeTo(Sinks.noop());

        assertThatIllegalArgumentException()
                .isThrownBy(pipeline::explain)
                .withMessageContainingAll("\"sort\"", "never ends");
    }
}
