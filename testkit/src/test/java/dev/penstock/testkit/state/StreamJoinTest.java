package dev.penstock.testkit.state;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.penstock.pipeline.KeyedStage;
import dev.penstock.pipeline.Stage;
import dev.penstock.testkit.TestDriver;
import dev.penstock.testkit.TestInput;
import dev.penstock.testkit.TestOutput;
import dev.penstock.testkit.TestSource;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class StreamJoinTest {
    private static final Duration THREE = Duration.ofMillis(3);

    private final TestDriver driver = new TestDriver();
    private final TestInput<String> left = driver.input();
    private final TestInput<String> right = driver.input();

    private static KeyedStage<Integer, String> oneKey(TestInput<String> input) {
        return input.stage().groupingKey(item -> 0);
    }

    private static String pair(String first, String second) {
        return first + "+" + second;
    }

    private void watermark(long millis) {
        left.watermark(millis);
        right.watermark(millis);
    }

    @Test
    void leftItemThatFoundAPartnerIsNeverEmittedAloneAlsoAfterARestore() {
        TestOutput<String> out =
                driver.output(oneKey(left).leftIntervalJoin(oneKey(right), THREE, StreamJoinTest::pair));
        left.add("order", 17);
        driver.checkpoint();
        right.add("item", 19);
        driver.crashAndRestore(2);
        watermark(100);
        assertThat(out.timestamped()).hasToString("[order+item@19]");
    }

    @Test
    void boundsAreInclusiveAndTimeWaitsForAnItemThatMayStayAlone() {
        TestOutput<String> out =
                driver.output(oneKey(left).leftIntervalJoin(oneKey(right), THREE, StreamJoinTest::pair));
        left.add("a", 10).add("b", 20);
        watermark(13);
        right.add("x", 13).add("y", 16);
        watermark(23);
        assertThat(out.timestamped()).hasToString("[a+x@13]");
        assertThat(out.watermark()).isEqualTo(20);
        watermark(24);
        assertThat(out.timestamped()).hasToString("[a+x@13, b+null@20]");
    }

    @Test
    void eventsBehindTheWatermarkAreLate() {
        Stage<String> pairs = oneKey(left).intervalJoin(oneKey(right), THREE, StreamJoinTest::pair);
        TestOutput<String> out = driver.output(pairs);
        TestOutput<Object> late = driver.output(pairs.lateEvents());
        watermark(10);
        left.add("a", 9);
        right.add("x", 9);
        assertThat(out.items()).isEmpty();
        assertThat(late.items()).containsExactly("a", "x");
        assertThatIllegalStateException().isThrownBy(left.stage()::lateEvents).withMessageContaining("streaming join");
    }

    @Test
    void asOfJoinWaitsForVersionsAndKeepsOneThatIsBehindTheWatermark() {
        TestOutput<String> out = driver.output(oneKey(left).asOfJoin(oneKey(right), StreamJoinTest::pair));
        left.add("early", 1).add("a", 10).watermark(50);
        right.add("v1", 2)
                .watermark(10)
                .add("v2", 10)
                .add("v3", 11)
                .watermark(50)
                .add("v4", 40);
        left.add("b", 1_000_000);
        watermark(2_000_000);
        assertThat(out.timestamped()).hasToString("[a+v2@10, b+v4@1000000]");
    }

    @Test
    void joinWithATtlFollowsTheWallClockWhereThereAreNoTimestamps() {
        TestSource<String> source = driver.source(1);
        KeyedStage<Integer, String> untimed =
                driver.pipeline().readFrom(source).withoutTimestamps().groupingKey(item -> 0);
        TestOutput<String> out = driver.output(oneKey(left).join(untimed, THREE, StreamJoinTest::pair));
        driver.output(right.stage());
        left.add("a", 1_000_000);
        driver.advanceClock(Duration.ofMillis(2));
        driver.crashAndRestore();
        source.add(0, "x");
        driver.advanceClock(Duration.ofMillis(1));
        source.add(0, "y");
        left.add("b", 0);
        assertThat(out.items()).containsExactly("a+x", "b+x", "b+y");
    }

    static Stream<Arguments> unequalNumbers() {
        record Id<T>(String region, T number) {}
        return Stream.of(
                Arguments.of(1, 1L),
                Arguments.of(List.of("eu", 1), List.of("eu", 1L)),
                Arguments.of(new Id<>("eu", 1), new Id<>("eu", 1L)));
    }

    @ParameterizedTest
    @MethodSource("unequalNumbers")
    void keysOfDifferentNumberTypesFailNamingBoth(Object leftKey, Object rightKey) {
        driver.setParallelism(8);
        driver.output(left.stage()
                .groupingKey(item -> leftKey)
                .intervalJoin(right.stage().groupingKey(item -> rightKey), THREE, StreamJoinTest::pair));
        left.add("a", 0);
        driver.crashAndRestore();
        assertThatThrownBy(() -> right.add("x", 0)).hasMessageContaining("Integer on the left and Long on the right");
    }

    @Test
    void itemWithManyPartnersPausesInsteadOfOverflowing() {
        driver.engineConfig().setBatchSize(8).setQueueSize(1).setOverflowLimit(50);
        TestOutput<String> out = driver.output(oneKey(left).intervalJoin(oneKey(right), THREE, StreamJoinTest::pair));
        left.addAll(Collections.nCopies(5000, "a"), item -> 0);
        right.add("x", 1);
        assertThat(out.items()).hasSize(5000);
    }

    @Test
    void joinsThatCouldNotWorkAreRefused() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> oneKey(left).intervalJoin(oneKey(right), THREE, Duration.ZERO, StreamJoinTest::pair))
                .withMessageContaining("is empty");
        KeyedStage<Integer, String> untimed = driver.pipeline()
                .readFrom(driver.<String>source(1))
                .withoutTimestamps()
                .groupingKey(item -> 0);
        driver.output(oneKey(left).asOfJoin(untimed, StreamJoinTest::pair));
        assertThatIllegalArgumentException()
                .isThrownBy(driver::run)
                .withMessageContaining("\"asOfJoin\" needs timestamps");
    }
}
