package dev.penstock.engine.table;

import dev.penstock.codec.key.Keys;
import dev.penstock.operator.Batch;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The hash table under all keyed work: open addressing with linear probing over {@link Rows}. A slot number lasts until
 * the next insertion or removal.
 *
 * <p>A slot is the top bits of the key times an odd number. The first is the golden ratio, under which counters hardly ever
 * collide. When a probe grows long, as it does for an unlucky pattern of keys or when one table is poured into another in
 * slot order, the table picks another number. Removal shifts rows back, so there are no tombstones.
 */
public non-sealed class KeyedTable extends Rows {
    private static final int MIN_CAPACITY = 8;

    /** Up to here a table is kept half empty, for speed. Larger ones fill further, for memory. */
    private static final int SMALL_CAPACITY = 1 << 16;

    private long multiplier = 0x9E3779B97F4A7C15L;
    private int shift;
    private int maxSize;
    private int rerollsLeft;
    private boolean missesCache;
    private @Nullable Lookahead lookahead;

    /** What has changed since the last snapshot; null if the next one writes everything. */
    @Nullable
    Changes changes;

    /** Creates an empty table whose rows have {@code width} longs and perhaps an object. */
    public KeyedTable(int width, boolean hasValues) {
        this(width, hasValues, 0);
    }

    /** Creates an empty table that holds {@code expectedSize} keys without growing. */
    public KeyedTable(int width, boolean hasValues, int expectedSize) {
        super(width, hasValues, capacityFor(expectedSize));
        adoptCapacity();
    }

    private static int capacityFor(int size) {
        int capacity = MIN_CAPACITY;
        while (maxSize(capacity) < size) {
            capacity *= 2;
        }
        return capacity;
    }

    private static int maxSize(int capacity) {
        return capacity <= SMALL_CAPACITY ? capacity / 2 : capacity / 10 * 7;
    }

    private void adoptCapacity() {
        shift = Long.numberOfLeadingZeros(capacity - 1L);
        maxSize = maxSize(capacity);
        rerollsLeft = 3;
    }

    /** Whether the objects of the rows are too many for a core's cache. Once true, it stays so while rows are only added. */
    public final boolean missesCache() {
        return missesCache;
    }

    /** How many more keys fit before the table grows. */
    int headroom() {
        return maxSize - size;
    }

    int home(long low, long high) {
        return (int) (((low + high * 0xD6E8FEB86659FD93L) * multiplier) >>> shift);
    }

    /** The slot of a key, or a negative number if it is absent. */
    public final int find(Key key) {
        long low = key.low;
        long high = key.high;
        for (int slot = home(low, high); ; slot = (slot + 1) & (capacity - 1)) {
            int at = slot * stride;
            long found = words[at + 1];
            if (found == high && words[at] == low && (high != Key.OBJECT || Keys.equal(keys[slot], key.object))) {
                return slot;
            }
            if (found == 0) {
                return ~slot;
            }
        }
    }

    /** The slot of a key, which is inserted if it is absent. The row counts as changed. */
    public final int slot(Key key) {
        int slot = find(key);
        if (slot < 0) {
            slot = insert(key, ~slot);
        }
        markChanged(slot);
        return slot;
    }

    /** Inserts a key if it is absent, and says whether it was. */
    public final boolean add(Key key) {
        int slot = find(key);
        if (slot < 0) {
            markChanged(insert(key, ~slot));
        }
        return slot < 0;
    }

    /** Has the next snapshot write this row. */
    protected final void markChanged(int slot) {
        if (changes != null) {
            changes.mark(slot, true);
        }
    }

    private int insert(Key key, int free) {
        int slot = free;
        int probes = (free - home(key.low, key.high)) & (capacity - 1);
        if (size >= maxSize) {
            rebuild(capacity * 2);
            slot = ~find(key);
        } else if (probes > (capacity <= SMALL_CAPACITY ? 64 : 512) && rerollsLeft > 0) {
            multiplier = Keys.mix(multiplier + key.low) | 1;
            rebuild(capacity);
            slot = ~find(key);
        }
        putKey(slot, key);
        missesCache = ++size >= 2 * Lookahead.MIN_KEYS && hasObjects();
        return slot;
    }

    private void rebuild(int newCapacity) {
        long[] oldWords = words;
        Object[] oldKeys = keys;
        Object[] oldValues = values;
        int oldCapacity = capacity;
        Changes oldChanges = changes;
        allocate(newCapacity);
        if (newCapacity == oldCapacity) {
            rerollsLeft--;
        } else {
            adoptCapacity();
        }
        changes = oldChanges == null ? null : oldChanges.resized(newCapacity);
        for (int from = 0; from < oldCapacity; from++) {
            long high = oldWords[from * stride + 1];
            if (high != 0) {
                int slot = home(oldWords[from * stride], high);
                while (words[slot * stride + 1] != 0) {
                    slot = (slot + 1) & (capacity - 1);
                }
                copy(oldWords, oldKeys, oldValues, from, slot);
                if (oldChanges != null && oldChanges.isMarked(from)) {
                    markChanged(slot);
                }
            }
        }
    }

    /** Removes the row in {@code slot} if it is new, given the size of the table before it was looked up. */
    void undoInsertion(int sizeBefore, int slot) {
        if (size != sizeBefore) {
            remove(slot);
        }
    }

    /** Removes a row. */
    public void remove(int slot) {
        if (changes != null && !changes.removed(this, slot)) {
            changes = null;
        }
        int mask = capacity - 1;
        int gap = slot;
        for (int from = (gap + 1) & mask; words[from * stride + 1] != 0; from = (from + 1) & mask) {
            int home = home(words[from * stride], words[from * stride + 1]);
            if (((from - home) & mask) >= ((from - gap) & mask)) {
                copy(words, keys, values, from, gap);
                if (changes != null) {
                    changes.mark(gap, changes.isMarked(from));
                }
                gap = from;
            }
        }
        erase(gap);
        if (--size < capacity / 16 && capacity > 1024) {
            rebuild(capacity / 4);
        }
    }

    @SuppressWarnings("NullAway") // Empty slots hold null.
    private void erase(int slot) {
        for (int i = 0; i < stride; i++) {
            words[slot * stride + i] = 0;
        }
        if (keys.length != 0) {
            keys[slot] = null;
        }
        if (hasValues) {
            values[slot] = null;
        }
        if (changes != null) {
            changes.mark(slot, false);
        }
    }

    /**
     * Empties a table to be filled again, if it is small enough to be in the cache still, where a new one would not be.
     * Returns whether it did.
     */
    public boolean recycle() {
        if (capacity > SMALL_CAPACITY / 2 || size < capacity / 16) {
            return false;
        }
        Arrays.fill(words, 0);
        Arrays.fill(keys, null);
        Arrays.fill(values, null);
        size = 0;
        missesCache = false;
        changes = null;
        return true;
    }

    /** Removes all rows, and gives their memory back. */
    public void clear() {
        size = 0;
        missesCache = false;
        changes = null;
        allocate(MIN_CAPACITY);
        adoptCapacity();
    }

    /** Touches the rows that a batch's items will need, so that their cache misses overlap. Only for the table's own thread. */
    public void prefetch(Batch batch) {
        if (size >= Lookahead.MIN_KEYS) {
            lookahead().prepare(batch);
        }
    }

    /** As {@link #prefetch(Batch)}, for the keys of a list. */
    public void prefetch(Rows list) {
        if (size >= Lookahead.MIN_KEYS) {
            lookahead().prepare(list.words, 0, list.stride, list.size);
        }
    }

    /** The lookahead of the table's own thread. */
    protected final Lookahead lookahead() {
        if (lookahead == null) {
            lookahead = new Lookahead(this);
        }
        return lookahead;
    }
}
