package dev.penstock.engine.memory;

import dev.penstock.engine.table.HeapSize;
import dev.penstock.operator.Batch;

/** Adds up the heap of the items that an operator keeps. It measures a sample: the larger the items, the more of them. */
public final class ItemSizes {
    /** A prime, so that input with a period is still sampled evenly. */
    private static final int MAX_GAP = 61;

    private static final int BYTES_PER_SAMPLE = 1 << 15;

    private final HeapSize heap = new HeapSize();
    private final int overheadBytes;
    private long totalBytes;
    private long largestBytes = 1;
    private long samples;
    private long items;
    private int gap = 1;
    private int untilSample = 1;

    /** Starts at zero. Each item counts for {@code overheadBytes} more than itself. */
    public ItemSizes(int overheadBytes) {
        this.overheadBytes = overheadBytes;
    }

    /** Counts an item. Returns true if the total has changed, which it does every few items. */
    public boolean add(Object item) {
        items++;
        if (--untilSample > 0) {
            return false;
        }
        sample(heap.of(item));
        return true;
    }

    /** Counts all items of a batch, with their keys. */
    public void add(Batch batch) {
        items += batch.size;
        int index = untilSample - 1;
        for (; index < batch.size; index += gap) {
            Object key = index < batch.keys.length ? batch.keys[index] : null;
            sample(heap.of(batch.items[index]) + (key == null ? 0 : heap.of(key)));
        }
        untilSample = index - batch.size + 1;
    }

    /** Says that this many of the items are gone. They count as average ones. */
    public void remove(int count) {
        totalBytes = count >= items ? 0 : totalBytes - (long) ((double) totalBytes * count / (double) items);
        items -= count;
    }

    private void sample(long itemBytes) {
        long bytes = overheadBytes + itemBytes;
        totalBytes += bytes * gap;
        largestBytes = Math.max(largestBytes, bytes);
        gap = (int) Math.max(1, Math.min(Math.min(MAX_GAP, ++samples / 4), BYTES_PER_SAMPLE / largestBytes));
        untilSample = gap;
    }

    /** The bytes of the items since the last reset. */
    public long totalBytes() {
        return totalBytes;
    }

    /** Says that the items are gone. */
    public void reset() {
        items = 0;
        totalBytes = 0;
    }
}
