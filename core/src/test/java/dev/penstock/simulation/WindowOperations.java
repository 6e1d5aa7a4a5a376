package dev.penstock.simulation;

import dev.penstock.window.WindowResult;
import dev.penstock.window.Windows;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The operations that aggregate in windows. */
final class WindowOperations {
    static final List<Operation> ALL = List.of(
            new Operation("sliding", Branch::timed, WindowOperations::sliding),
            new Operation("unkeyedSliding", Branch::timed, WindowOperations::unkeyedSliding),
            new Operation("session", Branch::timed, WindowOperations::session),
            new Operation("countWindow", WindowOperations::count));

    private WindowOperations() {}

    static Item item(WindowResult<?, Long> window) {
        return window.early() ? null : item(Keying.number(window.key()), window.start(), window.end(), window.result());
    }

    static Item item(long key, long start, long end, long result) {
        return new Item(key, result + 7 * start, end - 1);
    }

    /** The items of each window that has any, by its start. */
    static Map<Long, List<Item>> windows(List<Item> items, int size, int step) {
        Map<Long, List<Item>> windows = new TreeMap<>();
        for (Item item : items) {
            long last = item.time() - Math.floorMod(item.time(), step);
            for (long start = last; start + size > item.time(); start -= step) {
                windows.computeIfAbsent(start, absent -> new ArrayList<>()).add(item);
            }
        }
        return windows;
    }

    static Stream<Item> results(long key, List<Item> items, int size, int step, Reduction reduction) {
        return windows(items, size, step).entrySet().stream()
                .map(window -> item(key, window.getKey(), window.getKey() + size, reduction.of(window.getValue())));
    }

    private static Branch sliding(Branch in, Scenario scenario) {
        int step = scenario.between(1, 20);
        int size = scenario.oneIn(2) ? step : scenario.between(step, scenario.oneIn(8) ? 9 * step : 3 * step);
        Reduction reduction = scenario.pick(Reduction.ALL);
        var windows = scenario.keyed(in).window(Windows.sliding(Duration.ofMillis(size), Duration.ofMillis(step)));
        if (scenario.oneIn(5)) {
            windows.setEarlyResults(Duration.ofMillis(2));
        }
        return in.then(
                        windows.aggregate(reduction.aggregate()).map(WindowOperations::item),
                        in.groups().flatMap(group -> results(group.get(0).key(), group, size, step, reduction)))
                .unordered();
    }

    private static Branch unkeyedSliding(Branch in, Scenario scenario) {
        int step = scenario.between(1, 20);
        int size = scenario.between(step, 3 * step);
        Reduction reduction = scenario.pick(Reduction.ALL);
        var windows = in.stage().window(Windows.sliding(Duration.ofMillis(size), Duration.ofMillis(step)));
        return in.then(
                        windows.aggregate(reduction.aggregate()).map(WindowOperations::item),
                        results(0, in.items(), size, step, reduction))
                .unordered();
    }

    /** The result of each session of one key's items. */
    static Stream<Item> sessionResults(List<Item> items, int gap, Reduction reduction) {
        List<List<Item>> sessions = new ArrayList<>();
        long end = Long.MIN_VALUE;
        for (Item item :
                items.stream().sorted(Comparator.comparingLong(Item::time)).toList()) {
            if (item.time() >= end) {
                sessions.add(new ArrayList<>());
            }
            sessions.get(sessions.size() - 1).add(item);
            end = item.time() + gap;
        }
        return sessions.stream()
                .map(run -> item(
                        run.get(0).key(),
                        run.get(0).time(),
                        run.get(run.size() - 1).time() + gap,
                        reduction.of(run)));
    }

    private static Branch session(Branch in, Scenario scenario) {
        int gap = scenario.between(1, 15);
        Reduction reduction = scenario.pick(Reduction.ALL);
        var windows = scenario.keyed(in).window(Windows.session(Duration.ofMillis(gap)));
        if (scenario.oneIn(5)) {
            windows.setEarlyResults(Duration.ofMillis(2));
        }
        Stream<Item> results = in.groups().flatMap(group -> sessionResults(group, gap, reduction));
        return in.then(windows.aggregate(reduction.aggregate()).map(WindowOperations::item), results)
                .unordered();
    }

    private static Branch count(Branch in, Scenario scenario) {
        int size = scenario.between(1, 5);
        Reduction reduction = in.ordered() ? scenario.pick(Reduction.ALL) : Reduction.ALL.get(0);
        List<Item> results = new ArrayList<>();
        in.groups().forEach(group -> {
            for (int start = 0; start < group.size(); start += size) {
                int end = Math.min(start + size, group.size());
                results.add(item(group.get(0).key(), start, end, reduction.of(group.subList(start, end))));
            }
        });
        var windows = scenario.keyed(in).window(Windows.count(size));
        return in.then(windows.aggregate(reduction.aggregate()).map(WindowOperations::item), results.stream())
                .untimed()
                .unordered();
    }
}
