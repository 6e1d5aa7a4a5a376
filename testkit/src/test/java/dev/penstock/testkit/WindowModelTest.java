package dev.penstock.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.penstock.aggregate.Aggregate;
import dev.penstock.aggregate.Aggregates;
import dev.penstock.pipeline.Stage;
import dev.penstock.pipeline.WindowedKeyedStage;
import dev.penstock.pipeline.WindowedStage;
import dev.penstock.window.Window;
import dev.penstock.window.WindowResult;
import dev.penstock.window.Windows;
import java.time.Duration;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** Compares every kind of window with a brute-force evaluation, on shuffled input with watermarks and crashes. */
class WindowModelTest {
    record Event(int id, int key, long time) {}

    record Span(long start, long end) {}

    /** An event, and the watermark that it met. */
    record Arrival(Event event, long watermark) {}

    private static final long HOUR = 3_600_000;

    @Test
    void windowsAgreeWithBruteForce() {
        for (int seed = 0; seed < 400; seed++) {
            new Trial(seed).run();
        }
    }

    private static final class Trial {
        final int seed;
        final Random random;
        final TestDriver driver;
        final Window window;
        final boolean keyed;
        final List<Arrival> arrivals = new ArrayList<>();
        final Map<List<Object>, Set<Integer>> expected = new HashMap<>();
        final List<Event> expectedLate = new ArrayList<>();

        Trial(int seed) {
            this.seed = seed;
            this.random = new Random(new SplittableRandom(seed).nextLong());
            this.driver = new TestDriver(seed).setParallelism(1 + random.nextInt(4));
            this.keyed = random.nextInt(4) > 0;
            int step = 1 + random.nextInt(6);
            int size = step + random.nextInt(random.nextBoolean() ? 2 : 20 * step);
            this.window = switch (seed % 5) {
                case 0 -> Windows.session(Duration.ofHours(step));
                case 1 -> Windows.count(size, step);
                case 2 -> Windows.calendar(ChronoUnit.DAYS, ZoneId.of("Asia/Kolkata"));
                default -> Windows.sliding(Duration.ofHours(size), Duration.ofHours(step));
            };
            driver.engineConfig().setBatchSize(1 + random.nextInt(8)).setQueueSize(1 + random.nextInt(3));
        }

        void run() {
            TestInput<Event> in = driver.input();
            boolean early = !(window instanceof Window.Count) && random.nextInt(3) == 0;
            TestOutput<List<Object>> ids = output(in, Aggregates.mapping(Event::id, Aggregates.toList()), early);
            TestOutput<List<Object>> sums = output(in, Aggregates.summingLong(Event::id), false);
            WindowedKeyedStage<Integer, Event> counted =
                    in.stage().groupingKey(Event::key).window(window);
            driver.output(counted.aggregate(Aggregates.counting()));
            TestOutput<Event> late = driver.output(counted.lateEvents());

            feed(in);
            evaluate();

            List<List<Object>> expectedIds = new ArrayList<>();
            List<List<Object>> expectedSums = new ArrayList<>();
            expected.forEach((place, members) -> {
                expectedIds.add(List.of(place, List.copyOf(members)));
                expectedSums.add(
                        List.of(place, members.stream().mapToLong(id -> id).sum()));
            });
            String name = "seed " + seed + ", " + window.describe();
            assertThat(sorted(ids.items())).as(name).isEqualTo(sorted(expectedIds));
            assertThat(sorted(sums.items())).as(name).isEqualTo(sorted(expectedSums));
            assertThat(late.items()).as(name).containsExactlyInAnyOrderElementsOf(expectedLate);
        }

        private static List<String> sorted(List<List<Object>> results) {
            return results.stream().map(Object::toString).sorted().toList();
        }

        private TestOutput<List<Object>> output(TestInput<Event> in, Aggregate<Event, ?, ?> aggregate, boolean early) {
            Stage<? extends WindowResult<?, ?>> results;
            if (keyed) {
                WindowedKeyedStage<Integer, Event> windows =
                        in.stage().groupingKey(Event::key).window(window);
                results = (early ? windows.setEarlyResults(Duration.ofMillis(10)) : windows).aggregate(aggregate);
            } else {
                WindowedStage<Event> windows = in.stage().window(window);
                results = (early ? windows.setEarlyResults(Duration.ofMillis(10)) : windows).aggregate(aggregate);
            }
            return driver.output(results.filter(result -> !result.early()).map(Trial::describe));
        }

        private static List<Object> describe(WindowResult<?, ?> result) {
            return List.of(
                    List.of(result.key() == null ? -1 : result.key(), new Span(result.start(), result.end())),
                    result.result() instanceof List<?> ids
                            ? ids.stream().sorted().toList()
                            : result.result());
        }

        private void feed(TestInput<Event> in) {
            long watermark = Long.MIN_VALUE;
            int spread = 1 + random.nextInt(60);
            for (int hour = -30; hour < 60; hour += 1 + random.nextInt(12)) {
                List<Event> burst = new ArrayList<>();
                for (int i = random.nextInt(12); i > 0; i--) {
                    long time = (hour + random.nextInt(spread) - spread / 3) * HOUR - random.nextInt(2);
                    burst.add(new Event(arrivals.size(), random.nextInt(4), time));
                    arrivals.add(new Arrival(burst.get(burst.size() - 1), watermark));
                }
                in.addAll(burst, Event::time);
                switch (random.nextInt(10)) {
                    case 0 -> driver.crashAndRestore(1 + random.nextInt(4));
                    case 1 -> driver.checkpoint();
                    case 2, 3 -> driver.advanceClock(Duration.ofMillis(10));
                    default -> {
                        watermark = hour * HOUR;
                        in.watermark(watermark);
                    }
                }
            }
            in.end();
        }

        private void evaluate() {
            Map<Integer, List<Arrival>> byKey =
                    arrivals.stream().collect(Collectors.groupingBy(arrival -> keyed ? arrival.event.key : -1));
            byKey.forEach((key, own) -> {
                for (Arrival arrival : own) {
                    List<Span> spans = spans(arrival, own);
                    for (Span span : spans) {
                        expected.computeIfAbsent(List.of(key, span), place -> new TreeSet<>())
                                .add(arrival.event.id);
                    }
                    if (spans.isEmpty()) {
                        expectedLate.add(arrival.event);
                    }
                }
            });
        }

        /** The windows that an event counts in, given all events of its key. */
        private List<Span> spans(Arrival arrival, List<Arrival> own) {
            long time = arrival.event.time;
            if (window instanceof Window.Session session) {
                return time < arrival.watermark ? List.of() : List.of(session(time, session.gapMillis(), own));
            } else if (window instanceof Window.Count count) {
                return counted(own.indexOf(arrival), count, own.size());
            }
            Window.Sliding grid =
                    window instanceof Window.Sliding sliding ? sliding : new Window.Sliding(24 * HOUR, 24 * HOUR);
            long origin = window instanceof Window.Calendar ? -11 * HOUR / 2 : 0;
            return LongStream.range(-200, 200)
                    .map(number -> origin + number * grid.stepMillis())
                    .mapToObj(start -> new Span(start, start + grid.sizeMillis()))
                    .filter(span -> span.start <= time && time < span.end && span.end > arrival.watermark)
                    .toList();
        }

        private static Span session(long time, long gap, List<Arrival> own) {
            Span span = new Span(time, time + gap);
            for (Span before = null; !span.equals(before); ) {
                before = span;
                for (Arrival other : own) {
                    long start = other.event.time;
                    if (start >= other.watermark && start < span.end && span.start < start + gap) {
                        span = new Span(Math.min(span.start, start), Math.max(span.end, start + gap));
                    }
                }
            }
            return span;
        }

        private static List<Span> counted(int number, Window.Count count, int items) {
            List<Span> spans = new ArrayList<>();
            for (long start = 0; start < items; start += count.step()) {
                long end = Math.min(items, start + count.size());
                if (start <= number && number < end) {
                    spans.add(new Span(start, end));
                }
            }
            return spans;
        }
    }
}
