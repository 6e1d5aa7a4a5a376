package dev.penstock.engine.memory;

import dev.penstock.codec.Decoder;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a list of blocks in order, one at a time. */
public final class BlockReader {
    private final Spill spill;
    private final Iterator<Block> blocks;
    private @Nullable Decoder current;

    BlockReader(Spill spill, List<Block> blocks) {
        this.spill = spill;
        this.blocks = blocks.iterator();
    }

    public boolean hasMore() {
        return (current != null && current.hasMore()) || blocks.hasNext();
    }

    /** The decoder that holds the next record. */
    public Decoder next() {
        if (current == null || !current.hasMore()) {
            current = spill.read(blocks.next());
        }
        return current;
    }
}
