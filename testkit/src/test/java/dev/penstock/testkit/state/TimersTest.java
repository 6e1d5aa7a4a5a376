package dev.penstock.testkit.state;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.penstock.aggregate.Aggregates;
import dev.penstock.function.BiConsumerFn;
import dev.penstock.job.Failure;
import dev.penstock.job.JobStatus;
import dev.penstock.pipeline.Stage;
import dev.penstock.state.KeyedContext;
import dev.penstock.state.KeyedProcessor;
import dev.penstock.state.StateSpec;
import dev.penstock.state.StateSpecs;
import dev.penstock.state.ValueState;
import dev.penstock.testkit.TestDriver;
import dev.penstock.testkit.TestInput;
import dev.penstock.testkit.TestOutput;
import dev.penstock.testkit.TestSource;
import dev.penstock.window.WindowResult;
import dev.penstock.window.Windows;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TimersTest {
    private static final StateSpec<ValueState<String>> LAST = StateSpecs.value("last");

    private final TestDriver driver = new TestDriver();

    /** Each callback of a processor, written as lambdas. */
    private record Script(
            BiConsumerFn<String, KeyedContext<String, String>> onItem,
            BiConsumerFn<Long, KeyedContext<String, String>> onTime)
            implements KeyedProcessor<String, String, String> {
        @Override
        public void process(String item, KeyedContext<String, String> context) throws Exception {
            onItem.accept(item, context);
        }

        @Override
        public void onTimer(long time, KeyedContext<String, String> context) throws Exception {
            onTime.accept(time, context);
        }
    }

    /** The key of an item is its first letter. */
    private static Stage<String> process(
            Stage<String> items,
            BiConsumerFn<String, KeyedContext<String, String>> onItem,
            BiConsumerFn<Long, KeyedContext<String, String>> onTime) {
        return items.groupingKey(item -> item.substring(0, 1)).process(new Script(onItem, onTime));
    }

    private static void emitKey(long time, KeyedContext<String, String> context) {
        context.emit(context.key());
    }

    @Test
    void timerCanSetAndDeleteOthersThatTheWatermarkHasPassed() {
        TestInput<String> in = driver.input();
        TestOutput<String> out = driver.output(process(
                in.stage(),
                (item, context) -> LongStream.of(30, 10, 20).forEach(context::setTimer),
                (time, context) -> {
                    context.emit("t" + time);
                    if (time == 10) {
                        context.setTimer(15);
                        context.deleteTimer(20);
                    }
                }));
        in.add("a", 0).watermark(100);
        assertThat(out.timestamped()).hasToString("[t10@10, t15@15, t30@30]");
    }

    @Test
    void timerFiresOnceWhenTheWatermarkReachesItsTime() {
        TestInput<String> in = driver.input();
        TestOutput<String> out =
                driver.output(process(in.stage(), (item, context) -> context.setTimer(10), TimersTest::emitKey));
        in.add("a", 1).add("a", 2).watermark(9);
        assertThat(out.take()).isEmpty();
        in.watermark(10);
        assertThat(out.take()).containsExactly("a");
    }

    @Test
    void timerBehindTheWatermarkFiresBeforeTheNextItem() {
        TestInput<String> in = driver.input();
        TestOutput<String> out = driver.output(process(
                in.stage(),
                (item, context) -> {
                    context.setTimer(5);
                    context.emit(item);
                },
                (time, context) -> context.emit("timer")));
        in.watermark(10).addAll(List.of("a1", "a2"), item -> 11);
        assertThat(out.items()).containsExactly("a1", "timer", "a2", "timer");
    }

    @Test
    void timerOutputIsNotLateForTheWindowsBehindIt() {
        driver.engineConfig().setBatchSize(2).setQueueSize(1);
        TestInput<String> in = driver.input();
        TestOutput<Long> out = driver.output(process(
                        in.stage(),
                        (item, context) -> LongStream.range(0, 3000).forEach(context::setTimer),
                        TimersTest::emitKey)
                .window(Windows.tumbling(Duration.ofSeconds(1)))
                .aggregate(Aggregates.counting())
                .map(WindowResult::result));
        in.add("a", 0).add("b", 0).watermark(5000);
        assertThat(out.items()).containsExactly(2000L, 2000L, 2000L);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 8})
    void endOfInputFiresRenewedTimersUpToTheLatestThatTheirKeyHasPending(int parallelism) {
        driver.setParallelism(parallelism);
        TestInput<String> in = driver.input();
        TestOutput<String> out = driver.output(
                process(in.stage(), (item, context) -> context.setTimer(context.timestamp()), (time, context) -> {
                    context.emit(context.key());
                    context.setTimer(context.watermark() + 10);
                }));
        in.add("a", 10).add("a", 35).add("b", 90).end();
        assertThat(out.timestamped().stream().map(Object::toString))
                .containsExactlyInAnyOrder("a@10", "a@20", "a@30", "a@35", "b@90");
        assertThat(driver.status()).isEqualTo(JobStatus.COMPLETED);
    }

    @Test
    void timerAtTheEndOfTimeFiresLastAndKeepsNoOtherAlive() {
        TestInput<String> in = driver.input();
        TestOutput<String> out = driver.output(process(
                in.stage(),
                (item, context) -> LongStream.of(1, Long.MAX_VALUE).forEach(context::setTimer),
                (time, context) -> {
                    context.emit("t" + time);
                    context.setTimer(Math.max(time, time + 1));
                }));
        in.add("a", 0).end();
        assertThat(out.items()).containsExactly("t1", "t" + Long.MAX_VALUE);
    }

    @Test
    void cancellingFiresNothing() {
        List<Long> fired = new ArrayList<>();
        TestInput<String> in = driver.input();
        driver.output(process(in.stage(), (item, context) -> context.setTimer(10), (time, context) -> fired.add(time)));
        in.add("a", 0);
        driver.close();
        assertThat(fired).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 3, 8})
    void restoredTimerFiresOnceWithItsStateThoughItsKeyNeverComesAgain(int parallelism) {
        driver.setParallelism(4);
        TestInput<String> in = driver.input();
        TestOutput<String> out = driver.output(process(
                in.stage(),
                (item, context) -> {
                    context.state(LAST).write(item);
                    context.setTimer(context.timestamp() + 10);
                },
                (time, context) -> context.emit(context.state(LAST).read())));
        in.add("a1", 0);
        driver.crashAndRestore(parallelism);
        in.add("b", 20).watermark(20);
        driver.crashAndRestore();
        in.watermark(25);
        assertThat(out.timestamped()).hasToString("[a1@10]");
    }

    @Test
    void timerThatAnIncrementalCheckpointDeletedStaysDeleted() {
        TestInput<String> in = driver.input();
        TestOutput<String> out = driver.output(process(
                in.stage(),
                (item, context) -> {
                    context.deleteTimer(10);
                    context.setTimer(item.endsWith("!") ? 20 : 10);
                },
                TimersTest::emitKey));
        in.addAll(List.of("abcdefghijklmnopqrstuvwxyz".split("")), item -> 0);
        driver.checkpoint();
        in.add("a!", 1);
        driver.crashAndRestore();
        in.watermark(10);
        assertThat(out.take()).hasSize(25).doesNotContain("a");
        in.watermark(20);
        assertThat(out.take()).containsExactly("a");
    }

    @Test
    void timeoutsThatMoveBackAndForthFireAtTheirLastTime() {
        StateSpec<ValueState<Long>> due = StateSpecs.value("due");
        TestInput<String> in = driver.input();
        TestOutput<String> out = driver.output(process(
                in.stage(),
                (item, context) -> {
                    context.deleteTimer(
                            Objects.requireNonNullElse(context.state(due).read(), 0L));
                    context.state(due).write(context.timestamp());
                    context.setTimer(context.timestamp());
                },
                TimersTest::emitKey));
        in.add("b", 50_000);
        in.addAll(
                LongStream.range(0, 5000).mapToObj(i -> "a" + (6000 - i)).toList(),
                item -> Long.parseLong(item.substring(1)));
        in.add("a", 7000).watermark(60_000);
        assertThat(out.timestamped().stream().map(Object::toString)).containsExactlyInAnyOrder("a@7000", "b@50000");
    }

    @Test
    void processingTimerFollowsTheWallClockThroughARestore() {
        TestInput<String> in = driver.input();
        TestOutput<String> out = driver.output(process(
                in.stage(),
                (item, context) -> {
                    LongStream.of(1000, 2000, 3000, 9000)
                            .forEach(delay -> context.setProcessingTimer(context.processingTime() + delay));
                    context.deleteProcessingTimer(2000);
                },
                (time, context) -> context.emit("t" + time)));
        in.add("a", 7);
        driver.advanceClock(Duration.ofMillis(999));
        assertThat(out.items()).isEmpty();
        driver.advanceClock(Duration.ofMillis(1));
        driver.crashAndRestore(2);
        in.watermark(50);
        driver.advanceClock(Duration.ofSeconds(2));
        in.end();
        assertThat(out.timestamped()).hasToString("[t1000@7, t3000@50]");
    }

    @Test
    void eventTimerInAnEndlessStreamWithoutTimestampsIsRefused() {
        TestSource<String> source = driver.source(1);
        driver.output(process(
                driver.pipeline().readFrom(source).withoutTimestamps(),
                (item, context) -> context.setTimer(1),
                TimersTest::emitKey));
        assertThatThrownBy(() -> source.add(0, "a"))
                .hasMessageContaining("would never fire")
                .hasMessageContaining("setProcessingTimer");
    }

    @Test
    void failureOfATimerNamesItsKeyAndOthersStillFire() {
        TestInput<String> in = driver.input();
        Stage<String> stage = process(
                in.stage(),
                (item, context) -> context.setTimer(1),
                (time, context) -> context.emit("n" + Integer.parseInt(context.key())));
        TestOutput<String> out = driver.output(stage);
        TestOutput<Object> failed = driver.output(stage.failures().map(Failure::item));
        in.add("x", 0).add("7", 0).watermark(1);
        assertThat(out.items()).containsExactly("n7");
        assertThat(failed.items()).containsExactly("x");
    }
}
