package dev.penstock.engine.op.window;

import dev.penstock.engine.table.Rows;
import dev.penstock.window.Window;

/**
 * Numbers the items of each key for count windows, in which those numbers stand in for time. The longs of a key's row hold how
 * many items it has had, and the timestamp of the last.
 */
public final class ItemCounts {
    static final int WIDTH = 2;
    private static final int ITEMS = 0;
    private static final int LAST_TIMESTAMP = 1;

    private ItemCounts() {}

    /** How many items a row's key has had, which is the number of its next. */
    static long items(Rows table, int slot) {
        return table.words()[table.at(slot) + ITEMS];
    }

    /** Counts an item, and returns its number. */
    public static long add(Rows table, int slot, long timestamp) {
        table.words()[table.at(slot) + LAST_TIMESTAMP] = timestamp;
        return table.words()[table.at(slot) + ITEMS]++;
    }

    /** Whether a window starts with the item of this number. */
    public static boolean startsWindow(Window.Count count, long number) {
        return number % count.step() == 0;
    }

    /** Whether the item of this number is the last of a window. */
    public static boolean endsWindow(Window.Count count, long number) {
        return number + 1 >= count.size() && startsWindow(count, number + 1 - count.size());
    }

    /** The time of the windows that the end of input cuts short. It must not be older than the watermarks before them. */
    public static long timeAtEnd(Rows table, int slot, long watermarkMillis) {
        return Math.max(watermarkMillis, table.words()[table.at(slot) + LAST_TIMESTAMP]);
    }
}
