package dev.penstock.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.penstock.function.BiFn;
import dev.penstock.pipeline.KeyedStage;
import dev.penstock.pipeline.WindowedKeyedStage;
import dev.penstock.window.Windows;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class WindowJoinTest {
    record Event(String id, int key, long time) {}

    @Test
    void joinsAgreeWithBruteForce() {
        for (int seed = 0; seed < 150; seed++) {
            check(seed, seed % 3 > 0, seed % 3 > 1);
        }
    }

    private static void check(int seed, boolean keepsLeft, boolean keepsRight) {
        SplittableRandom random = new SplittableRandom(seed);
        int step = random.nextInt(1, 8);
        int size = step + random.nextInt(10);
        TestDriver driver = new TestDriver(seed);
        TestInput<Event> left = driver.input();
        TestInput<Event> right = driver.input();
        WindowedKeyedStage<Integer, Event> windows = left.stage()
                .groupingKey(Event::key)
                .window(Windows.sliding(Duration.ofMillis(size), Duration.ofMillis(step)));
        KeyedStage<Integer, Event> other = right.stage().groupingKey(Event::key);
        BiFn<Event, Event, String> pair = WindowJoinTest::pair;
        TestOutput<String> out = driver.output(
                keepsRight
                        ? windows.fullJoin(other, pair)
                        : keepsLeft ? windows.leftJoin(other, pair) : windows.join(other, pair));

        List<Event> lefts = new ArrayList<>();
        List<Event> rights = new ArrayList<>();
        for (int time = 0; time < 50; time += 10) {
            feed(left, lefts, time, random);
            feed(right, rights, time, random);
            if (random.nextInt(4) == 0) {
                driver.crashAndRestore(random.nextInt(1, 5));
            }
        }
        left.end();
        right.end();

        List<String> expected = new ArrayList<>();
        for (int start = -20 * step; start < 80; start += step) {
            List<Event> ls = within(lefts, start, start + size);
            List<Event> rs = within(rights, start, start + size);
            String at = "@" + (start + size - 1);
            for (Event l : ls) {
                rs.stream().filter(r -> r.key == l.key).forEach(r -> expected.add(pair(l, r) + at));
                if (keepsLeft && rs.stream().noneMatch(r -> r.key == l.key)) {
                    expected.add(pair(l, null) + at);
                }
            }
            rs.stream()
                    .filter(r -> keepsRight && ls.stream().noneMatch(l -> l.key == r.key))
                    .forEach(r -> expected.add(pair(null, r) + at));
        }
        assertThat(out.timestamped().stream().map(Object::toString).sorted().toList())
                .as("seed " + seed)
                .isEqualTo(expected.stream().sorted().toList());
    }

    private static void feed(TestInput<Event> input, List<Event> all, int time, SplittableRandom random) {
        input.watermark(time);
        for (int i = random.nextInt(8); i > 0; i--) {
            Event event = new Event("e" + all.size(), random.nextInt(4), time + random.nextLong(25));
            all.add(event);
            input.add(event, event.time);
        }
    }

    private static List<Event> within(List<Event> events, long start, long end) {
        return events.stream().filter(e -> e.time >= start && e.time < end).toList();
    }

    private static String pair(Event left, Event right) {
        return (left == null ? "-" : left.id) + "," + (right == null ? "-" : right.id);
    }

    @Test
    void keysOfDifferentNumberTypesFail() {
        TestDriver driver = new TestDriver();
        TestInput<Number> left = driver.input();
        TestInput<Number> right = driver.input();
        driver.output(left.stage()
                .groupingKey(id -> id)
                .window(Windows.tumbling(Duration.ofMillis(5)))
                .join(right.stage().groupingKey(id -> id), (l, r) -> l));
        left.add(1, 0);
        assertThatThrownBy(() -> right.add(1L, 0)).hasMessageContaining("Integer on the left and Long on the right");
    }

    @Test
    void eventsOfBothSidesMakeOneSessionAndEachSideHasItsOwnLateEvents() {
        TestDriver driver = new TestDriver();
        TestInput<String> left = driver.input();
        TestInput<Integer> right = driver.input();
        WindowedKeyedStage<String, String> sessions =
                left.stage().groupingKey(item -> "key").window(Windows.session(Duration.ofMillis(5)));
        TestOutput<String> out =
                driver.output(sessions.join(right.stage().groupingKey(item -> "key"), (l, r) -> l + r));
        TestOutput<String> lateLeft = driver.output(sessions.lateEvents());
        TestOutput<Object> lateRight = driver.output(sessions.lateEventsOfOther());
        left.add("a", 0).add("b", 8).watermark(20);
        right.add(1, 4).watermark(20).add(2, 3);
        left.add("c", 3);
        assertThat(out.items()).containsExactly("a1", "b1");
        assertThat(lateLeft.items()).containsExactly("c");
        assertThat(lateRight.items()).containsExactly(2);
    }
}
