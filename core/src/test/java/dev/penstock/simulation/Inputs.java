package dev.penstock.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.penstock.aggregate.Aggregates;
import dev.penstock.codec.key.Keys;
import dev.penstock.io.SourceBuffer;
import dev.penstock.io.SourceBuilder;
import dev.penstock.io.Sources;
import dev.penstock.pipeline.Stage;
import dev.penstock.window.Windows;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;

/** The sources of random pipelines. Most pause now and then, so that checkpoints fall in the middle of their items. */
final class Inputs {
    private static final int MAX_DISORDER_MILLIS = 6;
    private static final Duration LAG = Duration.ofMillis(MAX_DISORDER_MILLIS);

    private Inputs() {}

    /** Reads every n-th item of a list, a few in each period. */
    private static final class Cursor {
        final List<Item> items;
        final int stride;
        final InstantSource clock;
        final int periodMillis;
        long dueMillis;
        int next;

        Cursor(List<Item> items, int first, int stride, InstantSource clock, int periodMillis) {
            this.periodMillis = periodMillis;
            this.items = items;
            this.next = first;
            this.stride = stride;
            this.clock = clock;
        }

        void fill(SourceBuffer<Item> out) {
            long nowMillis = clock.millis();
            if (nowMillis < dueMillis) {
                return;
            }
            dueMillis = nowMillis + periodMillis;
            int burst = Math.floorMod(Keys.mix(nowMillis + next), 1 + 4 / stride);
            for (; burst > 0 && next < items.size(); burst--, next += stride) {
                out.add(items.get(next));
            }
            if (next >= items.size()) {
                out.finish();
            }
        }
    }

    static Branch any(Scenario scenario) {
        List<Item> items = items(scenario);
        int kind = scenario.between(0, 9);
        int splits = kind == 0 || kind == 2 || scenario.oneIn(3) ? 1 : scenario.between(2, 4);
        if (kind == 9) {
            return withIdleSplits(items, scenario);
        } else if (kind >= 7) {
            Stage<Item> endless = scenario.pipeline
                    .<Item>readFrom(paced(items, splits, scenario).endless(Cursor::fill))
                    .withTimestamps(Item::time, LAG);
            return new Branch(endless, items, false, true, splits == 1);
        }
        Stage<Item> stage = scenario.pipeline.readFrom(
                switch (kind) {
                    case 0 -> Sources.items(items);
                    case 1 -> Sources.<Item>generate(items.size(), index -> items.get((int) index));
                    default -> paced(items, splits, scenario).<Item>bounded(Cursor::fill);
                });
        if (kind == 2) {
            return withLateEvents(stage, items, scenario);
        }
        boolean timed = !scenario.oneIn(4);
        return new Branch(
                timed ? stage.addTimestamps(Item::time, LAG) : stage, items, true, timed, kind != 1 && splits == 1);
    }

    private static List<Item> items(Scenario scenario) {
        int keys = scenario.pick(List.of(1, 3, 10, 40));
        List<Item> items = new ArrayList<>();
        long time = scenario.between(-30, 30);
        for (int left = scenario.oneIn(20) ? 0 : scenario.between(1, 60); left > 0; left--) {
            time += scenario.between(0, 3);
            long eventTime = time - scenario.between(0, MAX_DISORDER_MILLIS);
            items.add(new Item(scenario.between(1, keys), scenario.between(0, 20), eventTime));
        }
        return items;
    }

    private static SourceBuilder<Cursor> paced(List<Item> items, int splits, Scenario scenario) {
        World world = scenario.world;
        int slowSplit = scenario.between(0, 2 * splits);

        return Sources.<Cursor>builder(
                        "paced",
                        splits,
                        (context, split) ->
                                new Cursor(items, split, splits, context.clock(), split == slowSplit ? 3 : 1))
                .<Integer>replay(
                        cursor -> {
                            world.mayFail();
                            return cursor.next;
                        },
                        (cursor, position) -> cursor.next = position);
    }

    /** Which events are late depends on the schedule here, but each must come out once, and no window may fire twice. */
    private static Branch withIdleSplits(List<Item> items, Scenario scenario) {
        Duration size = Duration.ofMillis(scenario.between(1, 10));
        var windows = scenario.pipeline
                .<Item>readFrom(paced(items, scenario.between(2, 4), scenario).endless(Cursor::fill))
                .withIdleTimeout(Duration.ofMillis(1))
                .withTimestamps(Item::time, Duration.ZERO)
                .groupingKey(Item::key)
                .window(scenario.oneIn(3) ? Windows.session(size) : Windows.tumbling(size));
        Stage<Item> inTime = windows.aggregate(Aggregates.<Item>toList())
                .groupingKey(window -> List.of(window.key(), window.start()))
                .mapStateful(AtomicBoolean::new, (fired, key, window) -> {
                    assertThat(fired.getAndSet(true))
                            .as("%s has fired before", window)
                            .isFalse();
                    return window.result();
                })
                .flatMap(events -> events);
        return new Branch(inTime.merge(windows.lateEvents()), items, false, false, false);
    }

    /** With one split and no lag, the input alone decides which events miss their window. Both kinds go on. */
    private static Branch withLateEvents(Stage<Item> stage, List<Item> items, Scenario scenario) {
        int size = scenario.between(1, 6);
        List<Item> inTime = new ArrayList<>();
        List<Item> late = new ArrayList<>();
        long watermark = Long.MIN_VALUE;
        for (Item item : items) {
            long end = item.time() - Math.floorMod(item.time(), size) + size;
            (end > watermark ? inTime : late).add(item);
            watermark = Math.max(watermark, item.time());
        }
        Branch counted = new Branch(stage.addTimestamps(Item::time, Duration.ZERO), inTime, true, false, false);
        Reduction reduction = scenario.pick(Reduction.ALL);
        var windows = scenario.keyed(counted).window(Windows.tumbling(Duration.ofMillis(size)));
        Stream<Item> results = counted.groups()
                .flatMap(group -> WindowOperations.results(group.get(0).key(), group, size, size, reduction));
        return counted.then(
                windows.aggregate(reduction.aggregate())
                        .<Item>map(WindowOperations::item)
                        .merge(windows.lateEvents()),
                Stream.concat(results, late.stream()));
    }
}
