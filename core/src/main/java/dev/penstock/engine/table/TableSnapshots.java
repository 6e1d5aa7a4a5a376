package dev.penstock.engine.table;

import dev.penstock.codec.Codec;
import dev.penstock.codec.CodecException;
import dev.penstock.codec.Decoder;
import dev.penstock.codec.Encoder;
import dev.penstock.codec.key.KeyTypes;
import dev.penstock.operator.StateReader;
import dev.penstock.operator.StateWriter;
import java.util.BitSet;
import java.util.function.IntFunction;

/**
 * Writes a keyed table to a checkpoint, whole or as its changes, and reads it back. A record is a flag, a key and, unless
 * the flag says that the key was removed, the row's longs and its object.
 */
public final class TableSnapshots {
    private static final int KEYS_NOTED_PER_GROUP = 8;

    private TableSnapshots() {}

    /** Writes a table: whole if it is new, or if its changes since it was last whole would come to more than its size. */
    public static void write(KeyedTable table, String name, StateWriter out, Codec<Object> values) throws Exception {
        Changes changes = out.needsEverything() ? null : table.changes;
        if (changes != null) {
            BitSet marked = changes.markedSlots();
            long rows = changes.rowsSinceWhole + marked.cardinality() + changes.removedKeys.size();
            if (rows < table.size()) {
                writeChanges(table, changes, marked, out.keyed(name, false), values);
                table.changes = new Changes(table.capacity, rows);
                return;
            }
        }
        writeRows(table, out.keyed(name, true), values);
        table.changes = new Changes(table.capacity, 0);
    }

    /** Writes every row. */
    public static void writeRows(KeyedTable table, IntFunction<Encoder> groups, Codec<Object> values) throws Exception {
        Key key = new Key();
        for (int slot = table.next(0); slot >= 0; slot = table.next(slot + 1)) {
            writeRow(table, slot, key, groups, values);
        }
    }

    /** The slots that have changed since the last call, for a table that loses no rows and is saved in another shape. */
    public static BitSet takeChangedSlots(KeyedTable table) {
        Changes changes = table.changes;
        table.changes = new Changes(table.capacity, 0);
        BitSet slots = changes != null ? changes.markedSlots() : new BitSet();
        for (int slot = changes != null ? -1 : table.next(0); slot >= 0; slot = table.next(slot + 1)) {
            slots.set(slot);
        }
        return slots;
    }

    private static void writeChanges(
            KeyedTable table, Changes changes, BitSet marked, IntFunction<Encoder> groups, Codec<Object> values)
            throws Exception {
        Key key = new Key();
        for (Object removed : changes.removedKeys) {
            Encoder out = groups.apply(key.set(removed).group());
            out.writeBoolean(false);
            key.write(out);
        }
        for (int slot = marked.nextSetBit(0); slot >= 0; slot = marked.nextSetBit(slot + 1)) {
            writeRow(table, slot, key, groups, values);
        }
    }

    private static void writeRow(KeyedTable table, int slot, Key key, IntFunction<Encoder> groups, Codec<Object> values)
            throws Exception {
        Encoder out = groups.apply(key.set(table, slot).group());
        out.writeBoolean(true);
        key.write(out);
        table.writeLongs(slot, out);
        if (table.hasValues) {
            Object value = table.value(slot);
            out.writeBoolean(value != null);
            if (value != null) {
                values.write(value, out);
            }
        }
    }

    /** Reads this task's share of a table into an empty one. */
    public static void read(KeyedTable table, String name, StateReader in, Codec<Object> values) throws Exception {
        Key key = new Key();
        KeyTypes types = in.keyTypes();
        in.keyedWithGroups(name, (group, block) -> {
            for (int row = 0; block.hasMore(); row++) {
                boolean present = block.readBoolean();
                if (key.read(block).group() != group) {
                    throw CodecException.changedKey(key.get());
                }
                if (row < KEYS_NOTED_PER_GROUP) {
                    types.add(key.get());
                }
                if (present) {
                    readRow(table, table.slot(key), block, values);
                } else {
                    int slot = table.find(key);
                    if (slot >= 0) {
                        table.remove(slot);
                    }
                }
            }
        });
        if (types.isEmpty()) {
            in.anyBlock(name, block -> {
                block.readBoolean();
                types.add(key.read(block).get());
            });
        }
    }

    private static void readRow(KeyedTable table, int slot, Decoder in, Codec<Object> values) throws Exception {
        table.readLongs(slot, in);
        if (table.hasValues) {
            table.setValue(slot, in.readBoolean() ? values.read(in) : null);
        }
    }
}
