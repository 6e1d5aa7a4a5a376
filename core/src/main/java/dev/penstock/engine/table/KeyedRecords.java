package dev.penstock.engine.table;

import dev.penstock.codec.Decoder;
import dev.penstock.codec.Encoder;
import dev.penstock.codec.key.Keys;
import dev.penstock.operator.Batch;

/** Encodes keys with an item or a row for spill files. A key is stored as its words, so it is never hashed again. */
public final class KeyedRecords {
    /** Stands for the item of a record that has only a key. */
    public static final Object NO_ITEM = new Object();

    private static final int BATCH_SIZE = 512;

    /** In place of a key's high word: the key is an object, and is its own item. */
    private static final long OWN_KEY = 0;

    private KeyedRecords() {}

    /** A hash of a key that, for each seed, is independent of its group and of its slot in a table. */
    public static long hash(Key key, int seed) {
        return Keys.mix(Keys.mix(key.low + seed) + key.high);
    }

    /** Whether two keys are equal. */
    public static boolean equal(Key a, Key b) {
        return a.low == b.low && a.high == b.high && (a.high != Key.OBJECT || Keys.equal(a.object, b.object));
    }

    /** Writes a key and its item, which may be {@link #NO_ITEM}. */
    public static void writeItem(Key key, Object item, Encoder out) {
        if (key.high == Key.OBJECT && key.object == item) {
            writeKey(key, OWN_KEY, out);
        } else {
            writeKey(key, key.high, out);
            out.writeObject(item == NO_ITEM ? null : item);
        }
    }

    /** Reads some of the items that are left, as a keyed batch. */
    public static Batch readItems(Decoder in) {
        Batch batch = new Batch(0, BATCH_SIZE, false, true);
        Key key = new Key();
        while (batch.size < BATCH_SIZE && in.hasMore()) {
            Object item = readKey(key, in) ? key.object : in.readObject();
            key.copyTo(batch, batch.size);
            batch.items[batch.size++] = item == null ? NO_ITEM : item;
        }
        return batch;
    }

    /** Writes a row, given its key. */
    public static void writeRow(Key key, Rows rows, int slot, Encoder out) {
        writeKey(key, key.high, out);
        rows.writeLongs(slot, out);
        if (rows.hasValues) {
            out.writeObject(rows.value(slot));
        }
    }

    /** Reads some of the rows that are left, as a list with the layout of {@code like}. */
    public static Rows readRows(Decoder in, Rows like) {
        Rows rows = like.newList(BATCH_SIZE);
        Key key = new Key();
        while (rows.size < BATCH_SIZE && in.hasMore()) {
            readKey(key, in);
            int slot = rows.append(key);
            rows.readLongs(slot, in);
            if (rows.hasValues) {
                rows.setValue(slot, in.readObject());
            }
        }
        return rows;
    }

    private static void writeKey(Key key, long high, Encoder out) {
        out.writeVarLong(high);
        if (isNumber(high)) {
            out.writeVarLong(key.low);
        } else {
            out.writeLong(key.low);
        }
        if (key.high == Key.OBJECT) {
            out.writeObject(key.object);
        }
    }

    /** Returns whether the key is its own item. */
    private static boolean readKey(Key key, Decoder in) {
        long high = in.readVarLong();
        key.high = high == OWN_KEY ? Key.OBJECT : high;
        key.low = isNumber(high) ? in.readVarLong() : in.readLong();
        if (key.high == Key.OBJECT) {
            key.object = in.read(Object.class);
        }
        return high == OWN_KEY;
    }

    private static boolean isNumber(long high) {
        return high == Key.LONG || high == Key.INTEGER;
    }
}
