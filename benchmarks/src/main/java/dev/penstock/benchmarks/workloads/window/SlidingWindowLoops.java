package dev.penstock.benchmarks.workloads.window;

import dev.penstock.benchmarks.harness.Checksum;
import dev.penstock.benchmarks.harness.Trial;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

final class SlidingWindowLoops {
    private static final long STEP_MILLIS = SlidingWindow.STEP.toMillis();
    private static final long EVENTS_PER_PANE = STEP_MILLIS * SlidingWindow.EVENTS_PER_MILLI;
    private static final int PANES_PER_WINDOW = (int) SlidingWindow.SIZE.dividedBy(SlidingWindow.STEP);

    private SlidingWindowLoops() {}

    /** Counts each step's events, then adds up the steps of each window. This relies on knowing the event rate. */
    static void run(Trial trial) {
        List<Map<Long, long[]>> panes = LongStream.rangeClosed(0, (trial.size() - 1) / EVENTS_PER_PANE)
                .parallel()
                .mapToObj(pane -> count(pane * EVENTS_PER_PANE, Math.min((pane + 1) * EVENTS_PER_PANE, trial.size())))
                .toList();
        IntStream.range(1, panes.size() + PANES_PER_WINDOW).parallel().forEach(end -> {
            Map<Long, Long> window = new HashMap<>();
            for (Map<Long, long[]> pane :
                    panes.subList(Math.max(0, end - PANES_PER_WINDOW), Math.min(end, panes.size()))) {
                pane.forEach((key, count) -> window.merge(key, count[0], Long::sum));
            }
            Checksum checksum = Checksum.open();
            window.forEach((key, count) -> checksum.add(Checksum.fingerprint(key, end * STEP_MILLIS, count)));
        });
    }

    private static Map<Long, long[]> count(long from, long to) {
        Map<Long, long[]> counts = new HashMap<>();
        for (long i = from; i < to; i++) {
            counts.computeIfAbsent(SlidingWindow.event(i).key(), key -> new long[1])[0]++;
        }
        return counts;
    }
}
