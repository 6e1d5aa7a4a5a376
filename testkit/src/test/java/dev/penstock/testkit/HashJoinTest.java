package dev.penstock.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.penstock.aggregate.Aggregates;
import dev.penstock.job.Failure;
import dev.penstock.job.JobStatus;
import dev.penstock.pipeline.Stage;
import dev.penstock.window.WindowResult;
import dev.penstock.window.Windows;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HashJoinTest {
    private record Row(int key, String name) {}

    private final TestDriver driver = new TestDriver();
    private final TestInput<Integer> items = driver.input();
    private final TestInput<Row> table = driver.boundedInput();

    private Stage<String> inner() {
        return items.stage().hashJoin(table.stage(), key -> key, Row::key, (key, row) -> row.name());
    }

    @Test
    void givesOneResultForEachMatchingPairAtTheItemsTime() {
        TestOutput<String> out = driver.output(inner());
        table.add(new Row(1, "a"))
                .add(new Row(2, "b"))
                .add(new Row(1, "c"))
                .add(new Row(1, "d"))
                .end();
        items.add(1, 10).add(3, 11).add(2, 12);
        assertThat(out.timestamped()).map(Object::toString).containsExactly("a@10", "c@10", "d@10", "b@12");
    }

    @Test
    void theLeftJoinKeepsItemsWithoutARowAndSkipsNullResults() {
        TestOutput<String> out = driver.output(items.stage()
                .leftHashJoin(
                        table.stage(),
                        key -> key,
                        Row::key,
                        (key, row) -> key == 0 ? null : row == null ? "none" : row.name()));
        table.add(new Row(1, "a")).end();
        items.add(1).add(0).add(2);
        assertThat(out.items()).containsExactly("a", "none");
    }

    @Test
    void anEmptyTableMatchesNothing() {
        TestOutput<String> out = driver.output(inner());
        table.end();
        items.add(1).end();
        assertThat(out.items()).isEmpty();
        assertThat(driver.status()).isEqualTo(JobStatus.COMPLETED);
    }

    @Test
    void noEventMissesARowOfASlowTableAndTimeWaitsForThem() {
        TestOutput<WindowResult<Void, Long>> out = driver.output(
                inner().window(Windows.tumbling(Duration.ofMillis(10))).aggregate(Aggregates.counting()));
        items.add(1, 3).add(2, 4).watermark(20);
        table.add(new Row(1, "a"), 500).watermark(1000);
        driver.checkpoint();
        driver.advanceClock(Duration.ofSeconds(30));
        assertThat(out.watermark()).isEqualTo(Long.MIN_VALUE);
        table.add(new Row(2, "b")).end();
        assertThat(out.items()).map(WindowResult::result).containsExactly(2L);
        assertThat(out.watermark()).isEqualTo(20);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 3, 8})
    void restoresAtAnyParallelismWhileLoadingAndAfter(int parallelism) {
        TestOutput<String> out = driver.output(inner());
        items.add(1).add(2).add(2).add(9);
        table.add(new Row(1, "a")).add(new Row(2, "b")).add(new Row(5, "x")).add(new Row(6, "y"));
        driver.checkpoint();
        table.add(new Row(1, "c"));
        driver.crashAndRestore(parallelism);
        table.add(new Row(3, "d")).end();
        assertThat(out.take()).containsExactlyInAnyOrder("a", "c", "b", "b");
        driver.crashAndRestore(parallelism + 1);
        items.add(3).add(1);
        assertThat(out.take()).containsExactly("d", "a", "c");
    }

    @Test
    void aLoadedTableIsNotWrittenAgain() {
        driver.output(inner());
        table.addAll(
                        IntStream.range(0, 5000)
                                .mapToObj(i -> new Row(i, "row " + i))
                                .toList(),
                        row -> 0)
                .end();
        driver.checkpoint();
        long first = driver.metrics().checkpoints().lastBytes();
        driver.checkpoint();
        assertThat(driver.metrics().checkpoints().lastBytes()).isLessThan(first / 10);
    }

    @Test
    void theTasksOfAProcessBuildOneTable() {
        AtomicInteger keysTaken = new AtomicInteger();
        driver.output(items.stage()
                .hashJoin(table.stage(), key -> key, row -> keysTaken.incrementAndGet(), (key, row) -> row));
        table.add(new Row(1, "a")).add(new Row(2, "b")).end();
        assertThat(keysTaken).hasValue(2);
    }

    @Test
    void keysOfDifferentNumberTypesFailAlsoAfterARestore() {
        driver.output(items.stage().hashJoin(table.stage(), key -> (long) key, Row::key, (key, row) -> row));
        table.add(new Row(1, "a")).end();
        driver.crashAndRestore();
        assertThatThrownBy(() -> items.add(1))
                .hasMessageContainingAll("\"hashJoin\"", "Long on the left", "Integer on the right");
    }

    @Test
    void failuresOfEitherKeyAndOfTheFunctionCanBeSetAside() {
        Stage<Integer> joined = items.stage()
                .hashJoin(
                        table.stage(),
                        key -> key < 0 ? null : key,
                        row -> row.key() == 7 ? null : row.key(),
                        (key, row) -> 6 / key);
        TestOutput<Integer> out = driver.output(joined);
        TestOutput<Failure> failures = driver.output(joined.failures());
        table.add(new Row(7, "x")).add(new Row(0, "a")).add(new Row(2, "b")).end();
        items.add(-1).add(0).add(2);
        assertThat(out.items()).containsExactly(3);
        assertThat(failures.items()).map(Failure::item).containsExactly(new Row(7, "x"), -1, 0);
    }

    @Test
    void anEndlessTableIsRefused() {
        driver.output(table.stage().hashJoin(items.stage(), Row::key, key -> key, (row, key) -> row));
        assertThatIllegalArgumentException().isThrownBy(driver::run).withMessageContaining("its table never ends");
    }

    @Test
    void earlyResultsAreLookedUpAndStayEarlyAlsoIfTheyWaitForTheTable() {
        Stage<String> named = items.stage()
                .groupingKey(key -> key)
                .window(Windows.tumbling(Duration.ofMillis(10)))
                .setEarlyResults(Duration.ofMillis(100))
                .aggregate(Aggregates.counting())
                .hashJoin(table.stage(), WindowResult::key, Row::key, (count, row) -> row.name() + count.result());
        TestOutput<String> out = driver.output(named);
        TestOutput<Long> finals = driver.output(named.groupingKey(name -> 0)
                .rollingAggregate(Aggregates.counting())
                .map(Map.Entry::getValue));
        items.add(1, 1);
        driver.advanceClock(Duration.ofMillis(100));
        table.add(new Row(1, "a")).end();
        items.add(1, 2);
        driver.advanceClock(Duration.ofMillis(100));
        items.add(1, 3).end();
        assertThat(out.items()).containsExactly("a1", "a2", "a3");
        assertThat(finals.items()).containsExactly(1L);
    }
}
