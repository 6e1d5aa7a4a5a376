package dev.penstock.engine.memory;

import dev.penstock.codec.CodecException;
import dev.penstock.codec.Decoder;
import dev.penstock.codec.Encoder;
import dev.penstock.engine.table.Key;
import dev.penstock.engine.table.KeyGroups;
import dev.penstock.engine.table.KeyedRecords;
import dev.penstock.engine.table.Rows;
import dev.penstock.operator.Flow;
import dev.penstock.operator.StateReader;
import dev.penstock.operator.StateWriter;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Keyed records on disk, divided so that they can be worked through a part at a time.
 *
 * <p>While input arrives they are divided by key group, so a checkpoint is a list of blocks for each group and restores
 * at any parallelism. When it has ended the operator takes one part after another. If a part does not fit in memory
 * either, the operator writes its records here again, and they are divided by another hash.
 */
public final class Partitions {
    private static final String BLOCKS = "blocks";
    private static final int FAN_OUT = 16;
    private static final int MIN_BLOCK_BYTES = 1024;

    /** A part may always take this much memory: dividing it further would cost more than it saves. */
    private static final long MIN_PART_BYTES = 1 << 18;

    private final Spill spill;
    private final int sides;

    /** The buffers of all key groups come to an eighth of the budget for each side, and up to twice that as they grow. */
    private final int blockBytes;

    private final ArrayDeque<Part> waiting = new ArrayDeque<>(0);
    private @Nullable Part current;

    /** What is being written; both are empty until something is. A buffer's index is its part's times sides plus side. */
    private List<Part> parts = List.of();

    private @Nullable Encoder[] buffers = {};
    private long bufferedBytes;
    private Spill.@Nullable Writer file;
    private @Nullable Key isolated;

    public Partitions(Spill spill, int sides) {
        this.spill = spill;
        this.sides = sides;
        long share = spill.budgetBytes() / 8 / KeyGroups.COUNT;
        this.blockBytes = (int) Math.max(MIN_BLOCK_BYTES, Math.min(Block.TARGET_BYTES / 2, share));
    }

    /** Whether anything was written since the input, or the current part, began. */
    public boolean isWritten() {
        return !parts.isEmpty();
    }

    /** Reports what the operator holds beside these buffers, and says whether it may keep that. */
    public boolean hold(long bytes) {
        if (spill.hold(bytes + 2 * bufferedBytes)) {
            return true;
        }
        if (2 * bufferedBytes > bytes) {
            flush();
        }
        return spill.hold(bytes + 2 * bufferedBytes) || (current != null && bytes < MIN_PART_BYTES);
    }

    /** Gives a key a part of its own when the current part is divided. Call it before writing. */
    public void isolate(Key key) {
        isolated = key;
    }

    public void write(int side, Key key, Object item) {
        int index = indexOf(side, key);
        Encoder out = buffer(index);
        int before = out.size();
        try {
            KeyedRecords.writeItem(key, item, out);
        } catch (CodecException e) {
            throw spill.cannotEncode(e);
        }
        written(index, out, before);
    }

    /** Writes a table's rows to side 0 while the flow allows. Returns the slot to go on from, or -1 after the last. */
    public int write(Rows table, int fromSlot, Flow flow) {
        Key key = new Key();
        int slot = table.next(fromSlot);
        for (; slot >= 0 && flow.take(); slot = table.next(slot + 1)) {
            int index = indexOf(0, key.set(table, slot));
            Encoder out = buffer(index);
            int before = out.size();
            try {
                KeyedRecords.writeRow(key, table, slot, out);
            } catch (CodecException e) {
                throw spill.cannotEncode(e);
            }
            written(index, out, before);
        }
        return slot;
    }

    private int indexOf(int side, Key key) {
        if (current == null) {
            return key.group() * sides + side;
        }
        boolean alone = isolated != null && KeyedRecords.equal(isolated, key);
        return (alone ? FAN_OUT : Math.floorMod(KeyedRecords.hash(key, current.depth()), FAN_OUT)) * sides + side;
    }

    private Encoder buffer(int index) {
        if (parts.isEmpty()) {
            begin();
        }
        Encoder out = buffers[index];
        if (out == null) {
            out = spill.newEncoder();
            buffers[index] = out;
        }
        return out;
    }

    private void begin() {
        parts = new ArrayList<>();
        for (int part = 0; part < (current == null ? KeyGroups.COUNT : FAN_OUT + 1); part++) {
            List<List<Block>> blocks = new ArrayList<>(sides);
            for (int side = 0; side < sides; side++) {
                blocks.add(new ArrayList<>());
            }
            parts.add(
                    current == null
                            ? new Part(1, false, blocks)
                            : new Part(current.depth() + 1, part == FAN_OUT, blocks));
        }
        buffers = new Encoder[parts.size() * sides];
    }

    private void written(int index, Encoder out, int sizeBefore) {
        bufferedBytes += out.size() - sizeBefore;
        if (out.size() >= blockBytes) {
            writeBlock(index, out);
        }
    }

    private void writeBlock(int index, Encoder out) {
        if (file == null) {
            file = spill.newFile();
        }
        bufferedBytes -= out.size();
        if (out.size() > 2 * blockBytes) {
            buffers[index] = null; // A large record has blown this buffer up.
        }
        parts.get(index / sides).sides().get(index % sides).add(file.write(out));
    }

    /** Writes and frees the buffers. */
    void flush() {
        for (int index = 0; index < buffers.length; index++) {
            Encoder out = buffers[index];
            if (out != null && out.size() > 0) {
                writeBlock(index, out);
            }
            buffers[index] = null;
        }
    }

    private void closeFile() {
        flush();
        if (file != null) {
            file.close();
            file = null;
        }
    }

    /** Ends the input, or is done with the current part, and returns the next part if there is one. */
    public @Nullable Part next() {
        closeFile();
        for (Part part : parts) {
            if (!part.isEmpty()) {
                waiting.addFirst(part);
            }
        }
        parts = List.of();
        buffers = new Encoder[0];
        isolated = null;
        if (current != null) {
            current.sides().forEach(blocks -> blocks.forEach(spill::release));
        }
        current = waiting.pollFirst();
        return current;
    }

    /** Drops everything that was written. */
    public void clear() {
        while (next() != null) {}
    }

    public BlockReader reader(Part part, int side) {
        return new BlockReader(spill, part.sides().get(side));
    }

    /** Saves the key groups. No snapshot is taken while parts are being worked through. */
    public void snapshot(StateWriter out) {
        closeFile();
        BiConsumer<Block, Encoder> saver = spill.saver(out);
        IntFunction<Encoder> groups = out.keyed(BLOCKS, true);
        for (int group = 0; group < parts.size(); group++) {
            for (int side = 0; side < sides; side++) {
                for (Block block : parts.get(group).sides().get(side)) {
                    Encoder list = groups.apply(group);
                    list.writeVarLong(group);
                    list.writeByte(side);
                    saver.accept(block, list);
                }
            }
        }
    }

    public void restore(StateReader in) throws Exception {
        Function<Decoder, Block> loader = spill.loader(in);
        in.keyed(BLOCKS, list -> {
            while (list.hasMore()) {
                if (parts.isEmpty()) {
                    begin();
                }
                parts.get((int) list.readVarLong()).sides().get(list.readByte()).add(loader.apply(list));
            }
        });
    }
}
