package dev.penstock.engine.table;

import dev.penstock.codec.Codec;
import dev.penstock.codec.CodecException;
import dev.penstock.codec.Decoder;
import dev.penstock.codec.Encoder;
import dev.penstock.plan.StateReader;
import dev.penstock.plan.StateWriter;
import java.util.BitSet;
import java.util.function.IntFunction;

/**
 * Writes a keyed table to a checkpoint, whole or as its changes, and reads it back. A record is a flag, a key and, unless
 * the flag says that the key was removed, the row's longs and its object.
 */
public final class TableSnapshots {
    /** Stores a row's object with the job's codecs. */
    public static final Codec<Object> ANY = new AnyCodec();

    private TableSnapshots() {}

    /** Writes a table whose objects the job's codecs can write. */
    public static void write(KeyedTable table, String name, StateWriter out) throws Exception {
        write(table, name, out, ANY);
    }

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
        IntFunction<Encoder> groups = out.keyed(name, true);
        Key key = new Key();
        for (int slot = table.next(0); slot >= 0; slot = table.next(slot + 1)) {
            writeRow(table, slot, key, groups, values);
        }
        table.changes = new Changes(table.capacity, 0);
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
        for (int at = table.at(slot); at < table.at(slot + 1) - 2; at++) {
            out.writeVarLong(table.words[at]);
        }
        if (table.hasValues) {
            Object value = table.value(slot);
            out.writeBoolean(value != null);
            if (value != null) {
                values.write(value, out);
            }
        }
    }

    /** Reads this task's share of a table whose objects the job's codecs wrote. */
    public static void read(KeyedTable table, String name, StateReader in) throws Exception {
        read(table, name, in, ANY);
    }

    /** Reads this task's share of a table into an empty one. */
    public static void read(KeyedTable table, String name, StateReader in, Codec<Object> values) throws Exception {
        Key key = new Key();
        in.keyedWithGroups(name, (group, block) -> {
            while (block.hasMore()) {
                boolean present = block.readBoolean();
                if (key.read(block).group() != group) {
                    throw CodecException.changedKey(key.get());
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
    }

    private static void readRow(KeyedTable table, int slot, Decoder in, Codec<Object> values) throws Exception {
        for (int at = table.at(slot); at < table.at(slot + 1) - 2; at++) {
            table.words[at] = in.readVarLong();
        }
        if (table.hasValues) {
            table.setValue(slot, in.readBoolean() ? values.read(in) : null);
        }
    }

    private record AnyCodec() implements Codec<Object> {
        @Override
        public void write(Object value, Encoder out) {
            out.writeObject(value);
        }

        @Override
        public Object read(Decoder in) {
            return in.read(Object.class);
        }
    }
}
