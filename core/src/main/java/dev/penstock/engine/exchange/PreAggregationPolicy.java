package dev.penstock.engine.exchange;

import dev.penstock.operator.OperatorContext;

/**
 * Decides how much a sender folds before it flushes, and whether folding pays. When keys hardly repeat it stands down for
 * a while and then tries again, since a stream can change.
 */
public final class PreAggregationPolicy {
    private static final int MIN_SAMPLE_ROWS = 512;
    private static final int BYTES_PER_ROW = 256;

    private final long shareBytes;
    private final int maxRows;
    private long items;
    private long rows;
    private long itemsToSkip;

    /** Creates the policy of one sender. All of a stage's senders in this process may take an eighth of the heap together. */
    public PreAggregationPolicy(Outlet outlet, OperatorContext context) {
        int senders = context.localParallelism() * outlet.feeds();
        this.shareBytes = Runtime.getRuntime().maxMemory() / 8 / senders;
        long affordable = shareBytes / BYTES_PER_ROW;
        this.maxRows = (int) Math.max(MIN_SAMPLE_ROWS, Math.min(360_000, affordable));
    }

    /** The number of rows at which a sender must flush. */
    public int maxRows() {
        return maxRows;
    }

    /** The heap at which a sender must flush this many rows. Few rows travel in few batches, so a queue holds many flushes. */
    public long maxBytes(int tableRows) {
        return shareBytes / 16 * Math.min(16, 1 + tableRows / 1024);
    }

    /** Counts an item, and says whether to fold it. It says no only after a flush of everything. */
    public boolean shouldFold() {
        if (itemsToSkip > 0) {
            itemsToSkip--;
            return false;
        }
        items++;
        return true;
    }

    /** Counts rows that were flushed. Returns true if the sender must now flush the rest, because folding stands down. */
    public boolean flushed(int flushedRows) {
        rows += flushedRows;
        if (rows < maxRows / 8) {
            return false;
        }
        itemsToSkip = items < rows + rows / 2 ? 16 * rows : 0;
        items = 0;
        rows = 0;
        return itemsToSkip > 0;
    }
}
