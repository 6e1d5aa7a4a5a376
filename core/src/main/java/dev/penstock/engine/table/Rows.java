package dev.penstock.engine.table;

import dev.penstock.codec.Decoder;
import dev.penstock.codec.Encoder;
import org.jspecify.annotations.Nullable;

/**
 * Numbered slots, each with a key, a fixed number of {@code long}s and perhaps one object. The key and the longs lie side by
 * side in one array, so a row is usually one cache line. By itself this is a list; {@link KeyedTable} makes it a map.
 */
public sealed class Rows permits KeyedTable {
    private static final Object[] NONE = {};

    /** How many longs a row has for its operator. */
    final int width;

    /** How many it has in all: the key's two, those of its operator, and any that its store has added. */
    int stride;

    final boolean hasValues;
    long[] words = {};

    /** The keys that do not fit their words; empty until there is one. */
    Object[] keys = NONE;

    @Nullable
    Object[] values = NONE;

    int capacity;
    int size;

    /** Creates an empty list with room for {@code capacity} rows. */
    public Rows(int width, boolean hasValues, int capacity) {
        this.width = width;
        this.stride = 2 + width;
        this.hasValues = hasValues;
        allocate(capacity);
    }

    final void allocate(int slots) {
        capacity = slots;
        words = newWords();
        keys = NONE;
        values = hasValues ? new Object[slots] : NONE;
    }

    private long[] newWords() {
        if ((long) capacity * stride > Integer.MAX_VALUE - 8) {
            throw new IllegalStateException(
                    "One task cannot hold over " + size + " keys; raise the stage's parallelism");
        }
        return new long[capacity * stride];
    }

    /** Gives every row one more long, which is zero and is not stored. Returns how far behind {@link #at} it lies. */
    protected final int addHiddenLong() {
        long[] narrow = words;
        int narrowStride = stride++;
        words = newWords();
        for (int slot = 0; slot < capacity; slot++) {
            System.arraycopy(narrow, slot * narrowStride, words, slot * stride, narrowStride);
        }
        return narrowStride - 2;
    }

    protected final boolean hasHiddenLongs() {
        return stride > 2 + width;
    }

    /** Whether rows refer to objects, as their values or their keys. */
    final boolean hasObjects() {
        return hasValues || keys.length != 0;
    }

    /** Encodes the longs that a row has for its operator. */
    final void writeLongs(int slot, Encoder out) {
        for (int at = at(slot); at < at(slot) + width; at++) {
            out.writeVarLong(words[at]);
        }
    }

    final void readLongs(int slot, Decoder in) {
        for (int at = at(slot); at < at(slot) + width; at++) {
            words[at] = in.readVarLong();
        }
    }

    /** The number of rows. */
    public final int size() {
        return size;
    }

    /** The array that holds the rows' longs. An insertion or removal may replace it. */
    public final long[] words() {
        return words;
    }

    /** Where a row's longs start in {@link #words}. They are zero in a new row. */
    public final int at(int slot) {
        return slot * stride + 2;
    }

    /** A row's object, which is null in a new row. */
    public final @Nullable Object value(int slot) {
        return values[slot];
    }

    /** Sets a row's object. */
    public final void setValue(int slot, @Nullable Object value) {
        values[slot] = value;
    }

    /** The first slot from {@code slot} on that holds a row, or -1. */
    public final int next(int slot) {
        for (int i = slot; i < capacity; i++) {
            if (words[i * stride + 1] != 0) {
                return i;
            }
        }
        return -1;
    }

    /** The key group of a row. */
    public final int group(int slot) {
        return KeyGroups.of(words[slot * stride], words[slot * stride + 1]);
    }

    final void putKey(int slot, Key key) {
        words[slot * stride] = key.low;
        words[slot * stride + 1] = key.high;
        if (key.high == Key.OBJECT) {
            putKeyObject(slot, key.object);
        }
    }

    private void putKeyObject(int slot, Object key) {
        if (keys.length == 0) {
            keys = new Object[capacity];
        }
        keys[slot] = key;
    }

    /** Copies a whole row, given the arrays of rows with the same layout. */
    final void copy(long[] fromWords, Object[] fromKeys, @Nullable Object[] fromValues, int from, int slot) {
        for (int i = 0; i < stride; i++) {
            words[slot * stride + i] = fromWords[from * stride + i];
        }
        if (fromWords[from * stride + 1] == Key.OBJECT) {
            putKeyObject(slot, fromKeys[from]);
        }
        if (hasValues) {
            values[slot] = fromValues[from];
        }
    }

    /** Appends a new row to a list that has room, and returns its slot. */
    public final int append(Key key) {
        putKey(size, key);
        return size++;
    }

    /** Appends a row of the same layout to a list that has room. The two share the row's object. */
    public final void append(Rows from, int slot) {
        copy(from.words, from.keys, from.values, slot, size++);
    }

    /** An empty list of this layout. */
    public final Rows newList(int capacity) {
        return new Rows(width, hasValues, capacity);
    }
}
