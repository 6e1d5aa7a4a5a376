package dev.penstock.aggregate;

import dev.penstock.codec.Keys;
import java.util.function.LongConsumer;

/** A set of numbers in one array, by linear probing. Checkpoints hold its fields, so the layout must not change. */
final class LongSet {
    /** Zero marks an empty slot. */
    private long[] slots = new long[4];

    private int used;
    private boolean hasZero;

    void add(long value) {
        if (value == 0) {
            hasZero = true;
            return;
        }
        int mask = slots.length - 1;
        int slot = (int) Keys.mix(value) & mask;
        for (; slots[slot] != value; slot = (slot + 1) & mask) {
            if (slots[slot] == 0) {
                slots[slot] = value;
                if (++used > maxUsed(slots.length)) {
                    resize(Math.multiplyExact(2, slots.length));
                }
                return;
            }
        }
    }

    private static int maxUsed(int capacity) {
        return capacity / 8 * 5 + 1;
    }

    /** Makes room for both first: the other's numbers come in slot order, and would otherwise pile up in one run. */
    void addAll(LongSet other) {
        int capacity = slots.length;
        while (maxUsed(capacity) < used + other.used) {
            capacity = Math.multiplyExact(2, capacity);
        }
        if (capacity > slots.length) {
            resize(capacity);
        }
        other.forEach(this::add);
    }

    private void resize(int capacity) {
        long[] old = slots;
        slots = new long[capacity];
        used = 0;
        for (long value : old) {
            if (value != 0) {
                add(value);
            }
        }
    }

    int size() {
        return hasZero ? used + 1 : used;
    }

    void forEach(LongConsumer action) {
        if (hasZero) {
            action.accept(0);
        }
        for (long value : slots) {
            if (value != 0) {
                action.accept(value);
            }
        }
    }
}
