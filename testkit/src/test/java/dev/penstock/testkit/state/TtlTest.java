package dev.penstock.testkit.state;

import static org.assertj.core.api.Assertions.assertThat;

import dev.penstock.aggregate.Aggregates;
import dev.penstock.pipeline.Stage;
import dev.penstock.state.KeyedContext;
import dev.penstock.state.KeyedProcessor;
import dev.penstock.state.SetState;
import dev.penstock.state.StateSpec;
import dev.penstock.state.StateSpecs;
import dev.penstock.testkit.TestDriver;
import dev.penstock.testkit.TestInput;
import dev.penstock.testkit.TestOutput;
import dev.penstock.testkit.TestSource;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class TtlTest {
    private static final Duration TTL = Duration.ofMillis(10);
    private static final StateSpec<SetState<String>> SEEN = StateSpecs.set("seen", TTL);

    private final TestDriver driver = new TestDriver();

    private static Stage<String> firsts(Stage<String> items) {
        return items.groupingKey(item -> item.charAt(0))
                .<String>process((item, context) ->
                        context.emit(context.state(SEEN).addIfAbsent(item).read() ? item : null))
                .setName("firsts");
    }

    @Test
    void eachElementExpiresByTheTimeOfTheEventThatLooks() {
        TestInput<String> in = driver.input();
        TestOutput<String> out = driver.output(firsts(in.stage()));
        in.add("a1", 0)
                .add("a2", 5)
                .add("a1", 9)
                .add("a1", 10)
                .add("a2", 14)
                .add("a3", 100)
                .add("a2", 6);
        assertThat(out.timestamped()).hasToString("[a1@0, a2@5, a1@10, a3@100]");
    }

    @Test
    void wallClockStandsInWhereThereAreNoTimestamps() {
        TestSource<String> source = driver.source(1);
        TestOutput<String> out =
                driver.output(firsts(driver.pipeline().readFrom(source).withoutTimestamps()));
        source.add(0, "a");
        driver.advanceClock(Duration.ofMillis(9));
        driver.crashAndRestore();
        source.add(0, "a");
        assertThat(out.take()).containsExactly("a");
        driver.advanceClock(Duration.ofMillis(1));
        assertThat(driver.state("firsts").keyCount()).isZero();
        source.add(0, "a");
        assertThat(out.take()).containsExactly("a");
    }

    @Test
    void timerSeesTheStateOfItsOwnTimeHoweverFarTheWatermarkJumps() {
        TestInput<String> in = driver.input();
        TestOutput<Object> out =
                driver.output(in.stage().groupingKey(item -> item).process(new KeyedProcessor<>() {
                    @Override
                    public void process(String item, KeyedContext<String, Object> context) {
                        context.state(SEEN).add(item);
                        context.setTimer(9);
                        context.setTimer(10);
                    }

                    @Override
                    public void onTimer(long time, KeyedContext<String, Object> context) {
                        context.emit(context.state(SEEN).read());
                    }
                }));
        in.add("a", 0).watermark(1000);
        assertThat(out.timestamped()).hasToString("[[a]@9, []@10]");
    }

    @ParameterizedTest
    @EnumSource(StateSpec.Kind.class)
    void expiredKeysAreFreedWithoutBeingTouchedAlsoAfterARestore(StateSpec.Kind kind) {
        TestInput<Call> in = driver.input();
        driver.output(Call.process(in.stage()));
        for (long time = 0; time < 20; time++) {
            in.add(new Call(time / 2, context -> write(kind, context)), time);
        }
        in.watermark(10);
        assertThat(driver.state("process").keyCount()).isEqualTo(10);
        in.watermark(11);
        assertThat(driver.state("process").keyCount()).isEqualTo(9);
        driver.crashAndRestore(2);
        in.watermark(29);
        assertThat(driver.state("process").keyCount()).isZero();
    }

    private static void write(StateSpec.Kind kind, KeyedContext<?, ?> context) {
        long time = context.timestamp();
        switch (kind) {
            case VALUE -> context.state(StateSpecs.value("s", TTL)).write(time);
            case BAG -> context.state(StateSpecs.bag("s", TTL)).add(time);
            case SET -> context.state(StateSpecs.set("s", TTL)).add(time);
            case MAP -> context.state(StateSpecs.map("s", TTL)).put(time, time);
            case ORDERED_LIST -> context.state(StateSpecs.orderedList("s", TTL)).add(-time, time);
            case COMBINING ->
                context.state(StateSpecs.combining("s", Aggregates.counting(), TTL))
                        .add(time);
        }
    }

    @Test
    void mapStatefulForgetsAKeyThatWasSilentForTheTtl() {
        TestInput<String> in = driver.input();
        TestOutput<Integer> out = driver.output(in.stage()
                .groupingKey(item -> item)
                .mapStateful(TTL, () -> new int[1], (count, key, item) -> ++count[0]));
        in.add("a", 0).add("a", 9).add("a", 18).add("a", 28);
        assertThat(out.items()).containsExactly(1, 2, 3, 1);
    }
}
