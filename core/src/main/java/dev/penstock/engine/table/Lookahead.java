package dev.penstock.engine.table;

import dev.penstock.codec.key.Keys;
import dev.penstock.operator.Batch;
import org.jspecify.annotations.Nullable;

/**
 * Looks up many keys of a large table before any is needed, so that their cache misses overlap. It probes in rounds, one slot
 * for each key in each, and no loop branches on what it reads: one wrong guess would hold up all the reads behind it.
 */
public final class Lookahead {
    /** Fewer keys than this stay in the cache, with their objects. */
    static final int MIN_KEYS = 4096;

    private static final int MIN_FLAT_KEYS = 4 * MIN_KEYS;

    private final KeyedTable table;

    /** For the first {@link #count} items of the batch, where the search for the key's words ended. */
    private int[] slots = {};

    private int count;

    /** The items that are still searched for, and for each whether its slot held another key. */
    private int[] open = {};

    private int[] missed = {};

    /** Keeps the compiler from dropping the reads. */
    @SuppressWarnings("UnusedVariable")
    private long sum;

    /** Creates one thread's lookahead of a table. */
    public Lookahead(KeyedTable table) {
        this.table = table;
    }

    /** Looks up the keys of a batch, unless it was begun before. Returns for how many items {@link #value} can be called. */
    public int prepare(Batch batch) {
        return batch.position != 0 ? 0 : prepare(batch.keyWords, 0, 2, batch.keyWords.length == 0 ? 0 : batch.size);
    }

    /** As {@link #prepare(Batch)}, for up to {@code most} rows from a slot on. */
    public int prepareRows(int fromSlot, int most) {
        count = 0;
        if (table.size >= MIN_KEYS && table.hasObjects()) {
            makeRoom(most);
            for (int slot = table.next(fromSlot); slot >= 0 && count < most; slot = table.next(slot + 1)) {
                slots[count++] = slot;
            }
            touchObjects();
        }
        return count;
    }

    /** As {@link #prepare(Batch)}, for the first keys of a queue. */
    public int prepare(KeyQueue queue, int keys) {
        return prepare(queue.words, 2 * queue.first, 2, keys);
    }

    int prepare(long[] keyWords, int start, int keyStride, int keys) {
        count = table.size >= MIN_KEYS && table.hasObjects() ? keys : 0;
        if (count == 0) {
            touchHomes(keyWords, start, keyStride, table.size >= MIN_FLAT_KEYS ? keys : 0);
            return 0;
        }
        makeRoom(count);
        for (int i = 0; i < count; i++) {
            slots[i] = table.home(keyWords[start + keyStride * i], keyWords[start + keyStride * i + 1]);
            open[i] = i;
        }
        for (int left = count; left > 0; left = moveOn(left)) {
            compare(keyWords, start, keyStride, left);
        }
        touchObjects();
        return count;
    }

    private void makeRoom(int keys) {
        if (slots.length < keys) {
            slots = new int[Math.max(keys, 2 * slots.length)];
            open = new int[slots.length];
            missed = new int[slots.length];
        }
    }

    private void touchObjects() {
        keep(table.hasValues ? touch(table.values) : 0);
        keep(table.keys.length == 0 ? 0 : touch(table.keys));
    }

    /** Rows without objects lead nowhere, so it is enough to come near them. */
    private void touchHomes(long[] keyWords, int start, int keyStride, int keys) {
        long touched = 0;
        for (int at = start; at < start + keys * keyStride; at += keyStride) {
            touched += table.words[table.home(keyWords[at], keyWords[at + 1]) * table.stride + 1];
        }
        keep(touched);
    }

    private void compare(long[] keyWords, int start, int keyStride, int left) {
        long[] words = table.words;
        int stride = table.stride;
        for (int i = 0; i < left; i++) {
            int item = open[i];
            int at = slots[item] * stride;
            long high = words[at + 1];
            int keyAt = start + keyStride * item;
            long difference = (words[at] ^ keyWords[keyAt]) | (high ^ keyWords[keyAt + 1]);
            missed[i] = (int) (((difference | -difference) & (high | -high)) >>> 63);
        }
    }

    private int moveOn(int left) {
        int stillOpen = 0;
        for (int i = 0; i < left; i++) {
            int item = open[i];
            slots[item] = (slots[item] + missed[i]) & (table.capacity - 1);
            open[stillOpen] = item;
            stillOpen += missed[i];
        }
        return stillOpen;
    }

    /** Reads the references, then the objects, and then the characters of those that are strings. */
    private int touch(@Nullable Object[] column) {
        int touched = 0;
        for (int i = 0; i < count; i++) {
            touched += column[slots[i]] == this ? 1 : 0;
        }
        int strings = 0;
        for (int i = 0; i < count; i++) {
            strings += column[slots[i]] instanceof String ? 1 : 0;
        }
        for (int i = 0; strings != 0 && i < count; i++) {
            touched += column[slots[i]] instanceof String text && !text.isEmpty() ? text.charAt(text.length() - 1) : 0;
        }
        return touched + strings;
    }

    /** The object of an item's row, or null, right after {@link #prepare}. It is only for touching. */
    public @Nullable Object value(int index) {
        return table.values[slots[index]];
    }

    /** Keeps a number that was computed only to read the memory behind it. */
    public void keep(long touched) {
        sum += touched;
    }

    /** As {@link KeyedTable#find}, for the key of an item in the prepared batch. The table may have changed since. */
    public int find(Key key, int index) {
        if (index < count) {
            int slot = slots[index] & (table.capacity - 1);
            int at = slot * table.stride;
            if (table.words[at] == key.low
                    && table.words[at + 1] == key.high
                    && (key.high != Key.OBJECT || Keys.equal(table.keys[slot], key.object))) {
                return slot;
            }
        }
        return table.find(key);
    }
}
