package dev.penstock.engine.spill;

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
    private int gap = 1;
    private int untilSample = 1;

    /** Starts at zero. Each item counts for {@code overheadBytes} more than itself. */
    public ItemSizes(int overheadBytes) {
        this.overheadBytes = overheadBytes;
    }

    /** Counts an item. Returns true if the total has changed, which it does every few items. */
    public boolean add(Object item) {
        if (--untilSample > 0) {
            return false;
        }
        sample(item);
        return true;
    }

    private void sample(Object item) {
        long bytes = overheadBytes + heap.of(item);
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
        totalBytes = 0;
    }
}
