package dev.penstock.engine.op.sort;

import dev.penstock.function.Ranked;
import java.util.Arrays;
import java.util.Comparator;

/** Sorts by {@link Ranked#rank} with a radix sort, which never looks at an item twice, and compares only within ranks. */
final class RankSort {
    private static final int DIGIT_BITS = 11;
    private static final int RANK_BITS = 3 * DIGIT_BITS;
    private static final int INDEX_BITS = Long.SIZE - RANK_BITS;
    private static final int MIN_ITEMS = 512;

    private RankSort() {}

    /** Returns the first {@code size} items in order, and equal ones as they were. It overwrites their ranks. */
    static Object[] sort(Object[] items, long[] ranks, int size, Comparator<Object> order) {
        long least = Long.MAX_VALUE;
        long greatest = Long.MIN_VALUE;
        for (int i = 0; i < size; i++) {
            least = Math.min(least, ranks[i]);
            greatest = Math.max(greatest, ranks[i]);
        }
        if (size < MIN_ITEMS || least == greatest) {
            Object[] sorted = Arrays.copyOf(items, size);
            Arrays.sort(sorted, order);
            return sorted;
        }
        int droppedBits = Math.max(0, Long.SIZE - Long.numberOfLeadingZeros(greatest - least) - RANK_BITS);
        for (int i = 0; i < size; i++) {
            ranks[i] = (((ranks[i] - least) >>> droppedBits) << INDEX_BITS) | i;
        }
        long[] keys = new long[size];
        sortByDigit(ranks, keys, size, INDEX_BITS);
        sortByDigit(keys, ranks, size, INDEX_BITS + DIGIT_BITS);
        sortByDigit(ranks, keys, size, INDEX_BITS + 2 * DIGIT_BITS);
        Object[] sorted = new Object[size];
        for (int i = 0; i < size; i++) {
            sorted[i] = items[(int) (keys[i] & ((1L << INDEX_BITS) - 1))];
        }
        for (int start = 0, end = 1; start < size; end++) {
            if (end == size || (keys[end] >>> INDEX_BITS) != (keys[start] >>> INDEX_BITS)) {
                if (end - start > 1) {
                    Arrays.sort(sorted, start, end, order);
                }
                start = end;
            }
        }
        return sorted;
    }

    private static void sortByDigit(long[] from, long[] to, int size, int shift) {
        int mask = (1 << DIGIT_BITS) - 1;
        int[] starts = new int[mask + 2];
        for (int i = 0; i < size; i++) {
            starts[((int) (from[i] >>> shift) & mask) + 1]++;
        }
        for (int digit = 1; digit <= mask; digit++) {
            starts[digit] += starts[digit - 1];
        }
        for (int i = 0; i < size; i++) {
            to[starts[(int) (from[i] >>> shift) & mask]++] = from[i];
        }
    }
}
