package dev.penstock.engine.op.sort;

import dev.penstock.codec.CodecException;
import dev.penstock.codec.Decoder;
import dev.penstock.codec.Encoder;
import dev.penstock.engine.memory.Block;
import dev.penstock.engine.memory.Spill;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/** Items in order: those in blocks, and then those in memory. Reading takes them out. */
final class SortedRun {
    private static final Object[] NONE = {};

    final ArrayDeque<Block> blocks = new ArrayDeque<>(0);
    final ArrayDeque<Object[]> pieces = new ArrayDeque<>(0);
    /** What the items in memory took before any was read. */
    long heapBytes;

    private final Spill spill;
    private final Prefetch prefetch = new Prefetch();
    private @Nullable Decoder decoder;
    private Object[] piece = NONE;
    private int position;

    SortedRun(Spill spill) {
        this.spill = spill;
    }

    /** Takes the next item, or returns null at the end. */
    @Nullable
    Object next() {
        if (position < piece.length) {
            prefetch.ahead(piece, position);
            return piece[position++];
        }
        return decoder != null && decoder.hasMore() ? decoder.readObject() : nextStretch();
    }

    private @Nullable Object nextStretch() {
        Block block = blocks.pollFirst();
        if (block != null) {
            decoder = spill.read(block);
            spill.release(block);
            return decoder.readObject();
        }
        decoder = null;
        piece = pieces.isEmpty() ? NONE : pieces.removeFirst();
        position = 0;
        return piece.length == 0 ? null : piece[position++];
    }

    /** Moves the items in memory to a file. */
    void spillTo(Spill.Writer file) {
        heapBytes = 0;
        Encoder out = spill.newEncoder();
        while (!pieces.isEmpty()) {
            Object[] items = pieces.removeFirst();
            for (int i = 0; i < items.length; i++) {
                prefetch.ahead(items, i);
                append(items[i], out, file);
            }
        }
        finish(out, file);
    }

    /** Adds an item behind the blocks, through a buffer. */
    void append(Object item, Encoder out, Spill.Writer file) {
        try {
            out.writeObject(item);
        } catch (CodecException e) {
            throw spill.cannotEncode(e);
        }
        if (out.size() >= Block.TARGET_BYTES) {
            finish(out, file);
        }
    }

    /** Writes what the buffer of {@link #append} holds. */
    void finish(Encoder out, Spill.Writer file) {
        if (out.size() > 0) {
            blocks.add(file.write(out));
        }
    }

    /** Drops the items that were not read. */
    void discard() {
        blocks.forEach(spill::release);
        blocks.clear();
        pieces.clear();
    }
}
