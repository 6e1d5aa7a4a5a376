package dev.penstock.testkit.state;

import static org.assertj.core.api.Assertions.assertThat;

import dev.penstock.state.BagState;
import dev.penstock.state.KeyedContext;
import dev.penstock.state.KeyedProcessor;
import dev.penstock.state.StateSpec;
import dev.penstock.state.StateSpecs;
import dev.penstock.testkit.TestDriver;
import dev.penstock.testkit.TestInput;
import dev.penstock.testkit.TestOutput;
import dev.penstock.window.Window;
import dev.penstock.window.Windows;
import java.time.Duration;
import java.util.Collections;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Many windows of a key are open at once, each with timers, through checkpoints of changes and restores. */
class WindowTimersTest {
    private static final StateSpec<BagState<Long>> TIMES = StateSpecs.bag("times");
    private static final int KEYS = 40;

    /** Sets a timer at each item's time, and emits that time when it fires, if the window holds the item. */
    private static final class Echo implements KeyedProcessor<Long, Long, Long> {
        @Override
        public void process(Long time, KeyedContext<Long, Long> context) {
            context.state(TIMES).add(time);
            context.setTimer(time);
        }

        @Override
        public void onTimer(long time, KeyedContext<Long, Long> context) {
            assertThat(context.state(TIMES).read()).contains(time);
            assertThat(time).isBetween(context.windowStart(), context.windowEnd() - 1);
            assertThat(time % KEYS).isEqualTo(context.key());
            context.emit(time);
        }
    }

    static Stream<Arguments> windows() {
        return Stream.of(
                Arguments.of(Windows.tumbling(Duration.ofMillis(500)), 1),
                Arguments.of(Windows.sliding(Duration.ofMillis(900), Duration.ofMillis(300)), 3),
                Arguments.of(Windows.session(Duration.ofMillis(130)), 1));
    }

    @ParameterizedTest
    @MethodSource("windows")
    void eachTimerFiresOnceInItsWindowAndInTheOrderOfTime(Window window, int windowsOfAnItem) {
        Random random = new Random(1);
        TestDriver driver = new TestDriver().setParallelism(1);
        TestInput<Long> in = driver.input();
        TestOutput<Long> out = driver.output(
                in.stage().groupingKey(time -> time % KEYS).window(window).process(new Echo()));
        Set<Long> times = new TreeSet<>();
        for (long watermark = 0; watermark < 6000; watermark += 50) {
            for (int items = watermark == 0 ? 600 : 5; items > 0; items--) {
                long time = watermark + 1 + random.nextInt(4000);
                times.add(time);
                in.add(time, time);
            }
            in.watermark(watermark + 50);
            driver.checkpoint();
            if (random.nextInt(8) == 0) {
                driver.crashAndRestore();
            }
        }
        in.end();
        assertThat(out.items())
                .isEqualTo(times.stream()
                        .flatMap(time -> Collections.nCopies(windowsOfAnItem, time).stream())
                        .toList());
    }
}
