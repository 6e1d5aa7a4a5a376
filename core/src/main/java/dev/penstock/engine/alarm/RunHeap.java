package dev.penstock.engine.alarm;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A binary heap of runs. Unlike a {@code PriorityQueue} it has the times in an array, so it sifts with no cache misses. */
final class RunHeap {
    private long[] times = new long[4];
    private @Nullable Run[] runs = new Run[4];
    private int size;

    /** The earliest run, if it is at or before a time. */
    @Nullable
    Run first(long limitMillis) {
        return times[0] <= limitMillis ? runs[0] : null;
    }

    void add(Run run) {
        if (size == times.length) {
            times = Arrays.copyOf(times, 2 * size);
            runs = Arrays.copyOf(runs, 2 * size);
        }
        siftUp(size++, run, run.millis);
    }

    /** Sinks the gap to the bottom, where the last run nearly always belongs. */
    void removeFirst() {
        size--;
        int gap = 0;
        for (int child = 1; child < size; gap = child, child = 2 * gap + 1) {
            child += times[child + 1] < times[child] ? 1 : 0;
            times[gap] = times[child];
            runs[gap] = runs[child];
        }
        siftUp(gap, runs[size], times[size]);
        runs[size] = null;
    }

    private void siftUp(int from, @Nullable Run run, long millis) {
        int gap = from;
        for (int parent = (gap - 1) / 2; gap > 0 && times[parent] > millis; gap = parent, parent = (gap - 1) / 2) {
            times[gap] = times[parent];
            runs[gap] = runs[parent];
        }
        times[gap] = millis;
        runs[gap] = run;
    }
}
