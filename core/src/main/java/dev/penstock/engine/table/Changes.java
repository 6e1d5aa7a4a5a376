package dev.penstock.engine.table;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** The rows of a table that were changed or removed since its last snapshot. */
final class Changes {
    private final long[] marks;
    final List<Object> removedKeys;

    /** How many rows the snapshots since the last whole one have written. */
    final long rowsSinceWhole;

    Changes(int capacity, long rowsSinceWhole) {
        this(capacity, rowsSinceWhole, new ArrayList<>());
    }

    private Changes(int capacity, long rowsSinceWhole, List<Object> removedKeys) {
        this.marks = new long[(capacity + 63) / 64];
        this.rowsSinceWhole = rowsSinceWhole;
        this.removedKeys = removedKeys;
    }

    /** These changes for a rebuilt table, whose rows must be marked again. */
    Changes resized(int capacity) {
        return new Changes(capacity, rowsSinceWhole, removedKeys);
    }

    void mark(int slot, boolean changed) {
        marks[slot >>> 6] = changed ? marks[slot >>> 6] | 1L << slot : marks[slot >>> 6] & ~(1L << slot);
    }

    boolean isMarked(int slot) {
        return (marks[slot >>> 6] & 1L << slot) != 0;
    }

    /** Notes a removal. Returns false once writing the whole table would be cheaper than keeping track. */
    boolean removed(KeyedTable table, int slot) {
        removedKeys.add(new Key().set(table, slot).get());
        return removedKeys.size() <= table.size();
    }

    BitSet markedSlots() {
        return BitSet.valueOf(marks);
    }
}
