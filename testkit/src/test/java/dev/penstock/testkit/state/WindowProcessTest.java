package dev.penstock.testkit.state;

import static org.assertj.core.api.Assertions.assertThat;

import dev.penstock.aggregate.Aggregates;
import dev.penstock.pipeline.WindowedKeyedStage;
import dev.penstock.pipeline.WindowedStage;
import dev.penstock.state.BagState;
import dev.penstock.state.CombiningState;
import dev.penstock.state.KeyedContext;
import dev.penstock.state.KeyedProcessor;
import dev.penstock.state.MapState;
import dev.penstock.state.OrderedListState;
import dev.penstock.state.SetState;
import dev.penstock.state.StateSpec;
import dev.penstock.state.StateSpecs;
import dev.penstock.state.ValueState;
import dev.penstock.testkit.TestDriver;
import dev.penstock.testkit.TestInput;
import dev.penstock.testkit.TestOutput;
import dev.penstock.window.Window;
import dev.penstock.window.WindowResult;
import dev.penstock.window.Windows;
import java.time.Duration;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class WindowProcessTest {
    private static final StateSpec<SetState<Long>> SET = StateSpecs.set("set");
    private static final StateSpec<BagState<Long>> BAG = StateSpecs.bag("bag", Duration.ofDays(1));
    private static final StateSpec<MapState<Long, Long>> MAP = StateSpecs.map("map");
    private static final StateSpec<OrderedListState<Long>> LIST = StateSpecs.orderedList("list");
    private static final StateSpec<CombiningState<Long, Long>> COUNT =
            StateSpecs.combining("count", Aggregates.counting());
    private static final StateSpec<ValueState<Long>> VALUE = StateSpecs.value("value");

    private record Event(int key, long time) {}

    /** Puts each event's time in every kind of state, and emits what {@code toList} would. */
    private static final class Collect implements KeyedProcessor<Integer, Event, WindowResult<Integer, List<Long>>> {
        @Override
        public void process(Event event, KeyedContext<Integer, WindowResult<Integer, List<Long>>> context) {
            context.state(SET).add(event.time);
            context.state(BAG).add(event.time);
            context.state(MAP).put(event.time, event.time);
            context.state(LIST).add(event.time, event.time);
            context.state(COUNT).add(event.time);
        }

        @Override
        public void onWindowEnd(KeyedContext<Integer, WindowResult<Integer, List<Long>>> context) {
            List<Long> times = new ArrayList<>();
            context.state(LIST).read().forEach(element -> times.add(element.value()));
            assertThat(context.state(BAG).read()).containsExactlyInAnyOrderElementsOf(times);
            assertThat(context.state(SET).read()).containsExactlyInAnyOrderElementsOf(new HashSet<>(times));
            assertThat(context.state(MAP).values().read()).containsExactlyInAnyOrderElementsOf(new HashSet<>(times));
            assertThat(context.state(COUNT).read()).isEqualTo(times.size());
            context.emit(new WindowResult<>(context.key(), context.windowStart(), context.windowEnd(), times, false));
        }
    }

    /** Logs its timers and its end, and sets a timer 3 ms after each item. */
    private static final class Log<K> implements KeyedProcessor<K, Long, String> {
        @Override
        public void process(Long item, KeyedContext<K, String> context) {
            context.state(VALUE).write(item);
            context.setTimer(context.timestamp() + 3);
        }

        @Override
        public void onTimer(long time, KeyedContext<K, String> context) {
            context.emit("timer");
        }

        @Override
        public void onWindowEnd(KeyedContext<K, String> context) {
            context.emit(context.windowStart() + ".." + context.windowEnd() + "="
                    + context.state(VALUE).read());
        }
    }

    private final TestDriver driver = new TestDriver();

    private static Duration millis(long millis) {
        return Duration.ofMillis(millis);
    }

    static Stream<Window> windows() {
        return Stream.of(
                Windows.tumbling(millis(20)),
                Windows.sliding(millis(25), millis(10)),
                Windows.session(millis(3)),
                Windows.session(millis(9)),
                Windows.calendar(ChronoUnit.DAYS, ZoneOffset.UTC));
    }

    @ParameterizedTest
    @MethodSource("windows")
    void stateHoldsWhatAnAggregateOfTheWindowWould(Window window) {
        Random random = new Random(window.describe().hashCode());
        TestInput<Event> in = driver.input();
        WindowedKeyedStage<Integer, Event> windowed =
                in.stage().groupingKey(Event::key).window(window);
        TestOutput<WindowResult<Integer, List<Long>>> processed = driver.output(windowed.process(new Collect()));
        TestOutput<WindowResult<Integer, List<Long>>> aggregated =
                driver.output(windowed.aggregate(Aggregates.<Event>toList()
                        .andThen(events ->
                                events.stream().map(Event::time).sorted().toList())));
        for (long watermark = -100; watermark < 200; watermark += 10) {
            in.watermark(watermark);
            in.addAll(
                    random.longs(12, watermark, watermark + 50)
                            .mapToObj(time -> new Event(random.nextInt(5), time))
                            .toList(),
                    Event::time);
            if (random.nextInt(4) == 0) {
                driver.crashAndRestore(random.nextInt(1, 4));
            } else {
                driver.checkpoint();
            }
        }
        in.end();
        assertThat(processed.timestamped()).isNotEmpty().containsExactlyInAnyOrderElementsOf(aggregated.timestamped());
    }

    @Test
    void windowEndsAfterItsTimersAndDropsLaterOnes() {
        TestInput<Long> in = driver.input();
        TestOutput<String> out =
                driver.output(in.stage().window(Windows.tumbling(millis(10))).process(new Log<>()));
        in.add(1L, 7).add(2L, 8).add(3L, 10).watermark(100);
        assertThat(out.timestamped()).hasToString("[timer@10, 0..10=2@9, timer@13, 10..20=3@19]");
        assertThat(driver.state("windowProcess").keyCount()).isZero();
    }

    @Test
    void mergedSessionKeepsTheTimersOfBoth() {
        TestInput<Long> in = driver.input();
        TestOutput<String> out =
                driver.output(in.stage().window(Windows.session(millis(5))).process(new Log<>()));
        in.add(1L, 0).add(2L, 8).add(3L, 4).end();
        assertThat(out.timestamped()).hasToString("[timer@3, timer@7, timer@11, 0..13=3@12]");
    }

    @Test
    void eventCountsInItsOpenWindowsAndIsLateIfThereIsNone() {
        TestInput<Long> in = driver.input();
        WindowedStage<Long> windowed = in.stage().window(Windows.sliding(millis(10), millis(5)));
        TestOutput<Long> starts =
                driver.output(windowed.<Long>process((item, context) -> context.emit(context.windowStart())));
        TestOutput<Long> late = driver.output(windowed.lateEvents());
        in.add(1L, 7).watermark(10);
        driver.crashAndRestore();
        in.add(2L, 8).add(3L, 4);
        assertThat(starts.timestamped()).hasToString("[0@7, 5@7, 5@8]");
        assertThat(late.items()).containsExactly(3L);
    }

    @Test
    void countWindowsCloseOnTheirLastItemOrAtTheEndOfInput() {
        TestInput<Event> in = driver.input();
        TestOutput<List<Long>> out = driver.output(in.stage()
                .groupingKey(Event::key)
                .window(Windows.count(3, 2))
                .process(new Collect())
                .map(WindowResult::result));
        for (long time = 1; time <= 6; time++) {
            in.add(new Event(0, time), time);
            driver.crashAndRestore();
        }
        in.end();
        assertThat(out.timestamped()).hasToString("[[1, 2, 3]@3, [3, 4, 5]@5, [5, 6]@6]");
    }

    @Test
    void endOfInputFiresTheSameCountWindowsAsInAnAggregate() {
        TestInput<Event> in = driver.input();
        var windows = in.stage().groupingKey(Event::key).window(Windows.count(4, 1));
        var processed =
                driver.output(windows.process(new Collect()).map(window -> window.start() + "-" + window.end()));
        var aggregated = driver.output(
                windows.aggregate(Aggregates.counting()).map(window -> window.start() + "-" + window.end()));
        for (long time = 1; time <= 5; time++) {
            in.add(new Event(0, time), time);
        }
        in.end();
        assertThat(processed.timestamped()).hasToString("[0-4@4, 1-5@5, 2-5@5, 3-5@5, 4-5@5]");
        assertThat(aggregated.timestamped()).isEqualTo(processed.timestamped());
    }
}
