package dev.penstock.engine.store;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A binary heap of lists of keys, by their time. Unlike a {@code PriorityQueue} it has the times in an array, so it sifts with no cache misses. */
final class DueHeap {
    private long[] times = new long[4];
    private @Nullable DueKeys[] lists = new DueKeys[4];
    private int size;

    /** The earliest list, if it is at or before a time. */
    @Nullable
    DueKeys first(long limitMillis) {
        return times[0] <= limitMillis ? lists[0] : null;
    }

    void add(DueKeys keys) {
        if (size == times.length) {
            times = Arrays.copyOf(times, 2 * size);
            lists = Arrays.copyOf(lists, 2 * size);
        }
        siftUp(size++, keys, keys.millis);
    }

    /** Sinks the gap to the bottom, where the last list nearly always belongs. */
    void removeFirst() {
        size--;
        int gap = 0;
        for (int child = 1; child < size; gap = child, child = 2 * gap + 1) {
            child += times[child + 1] < times[child] ? 1 : 0;
            times[gap] = times[child];
            lists[gap] = lists[child];
        }
        siftUp(gap, lists[size], times[size]);
        lists[size] = null;
    }

    private void siftUp(int from, @Nullable DueKeys keys, long millis) {
        int gap = from;
        for (int parent = (gap - 1) / 2; gap > 0 && times[parent] > millis; gap = parent, parent = (gap - 1) / 2) {
            times[gap] = times[parent];
            lists[gap] = lists[parent];
        }
        times[gap] = millis;
        lists[gap] = keys;
    }
}
