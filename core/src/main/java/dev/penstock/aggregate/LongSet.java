package dev.penstock.aggregate;

import dev.penstock.codec.StoredName;
import dev.penstock.codec.key.Keys;
import java.util.function.LongConsumer;

/**
 * A set of numbers in one array, by linear probing. Checkpoints hold its fields, so the layout must not change.
 *
 * <p>In a packed set a slot stands for 16 neighbours: 48 bits say which, and 16 say which of them are present. Ids that
 * were counted up then take a sixteenth of the memory, and those in use at one time share cache lines. Numbers too large
 * for that go into a plain set, a slot each. Either way a used slot is never zero.
 */
@StoredName("aggregate.LongSet")
final class LongSet {
    private static final int NEIGHBOURS = 16;
    private static final long PRESENT = (1L << NEIGHBOURS) - 1;

    /** The bits of a slot that say which numbers are present; none in a plain set. */
    private final long presentBits;

    private long[] slots = new long[4];
    private int used;
    private long size;

    LongSet(boolean packed) {
        this.presentBits = packed ? PRESENT : 0;
    }

    /** Whether a number belongs in a packed set, or else in a plain one. */
    static boolean canPack(long value) {
        return value << 12 >> 12 == value;
    }

    void add(long value) {
        merge(presentBits == 0 ? value : value >> 4 << NEIGHBOURS | 1L << (value & (NEIGHBOURS - 1)));
    }

    private void merge(long word) {
        int mask = slots.length - 1;
        int slot = (int) Keys.mix(word & ~presentBits) & mask;
        for (; slots[slot] != 0; slot = (slot + 1) & mask) {
            if (((slots[slot] ^ word) & ~presentBits) == 0) {
                size += Long.bitCount(word & ~slots[slot]);
                slots[slot] |= word;
                return;
            }
        }
        slots[slot] = word;
        size += Math.max(1, Long.bitCount(word & presentBits));
        if (++used > maxUsed(slots.length)) {
            resize(Math.multiplyExact(2, slots.length));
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
        mergeAll(other.slots);
    }

    private void resize(int capacity) {
        long[] old = slots;
        slots = new long[capacity];
        used = 0;
        size = 0;
        mergeAll(old);
    }

    private void mergeAll(long[] words) {
        for (long word : words) {
            if (word != 0) {
                merge(word);
            }
        }
    }

    long size() {
        return size;
    }

    void forEach(LongConsumer action) {
        for (long word : slots) {
            if (presentBits == 0 && word != 0) {
                action.accept(word);
            }
            for (long present = word & presentBits; present != 0; present &= present - 1) {
                action.accept(word >> NEIGHBOURS << 4 | Long.numberOfTrailingZeros(present));
            }
        }
    }
}
