package dev.penstock.operator;

import org.jspecify.annotations.Nullable;

/**
 * Items on their way from one task to another, and what follows them: a watermark, a barrier or the end. The sender fills
 * it and lets go; the receiver then owns it and moves {@link #position}.
 */
public final class Batch {
    /** The index of the sending task within its stage. */
    public final int sender;

    public final Object[] items;

    /** A timestamp for each item; empty if the stream has none. */
    public final long[] timestamps;

    /** Two words for each item's key, in the form that keyed tables use; empty if the exchange is not keyed. */
    public final long[] keyWords;

    /** The keys that do not fit their words; empty until there is one. */
    public Object[] keys = {};

    public int size;
    public int position;

    /** The sender's watermark after these items. */
    public long watermarkMillis = Operator.NO_TIME;

    /** Which timestamps are in doubt. That holds from before the first item. */
    public Doubt doubt = Doubt.NONE;

    /** Whether the sender is idle. If it no longer is, that holds from before the first item. */
    public boolean idle;

    /** Whether the sender's items end here. Barriers may still follow. */
    public boolean last;

    public @Nullable Barrier barrier;

    /** Creates an empty batch. */
    public Batch(int sender, int capacity, boolean timed, boolean keyed) {
        this.sender = sender;
        this.items = new Object[capacity];
        this.timestamps = new long[timed ? capacity : 0];
        this.keyWords = new long[keyed ? 2 * capacity : 0];
    }

    /** Creates a keyed batch of size zero that takes over the arrays of another, with the items that are in them. */
    public Batch(Batch former, long[] keyWords) {
        this.sender = former.sender;
        this.items = former.items;
        this.timestamps = former.timestamps;
        this.keyWords = keyWords;
    }

    /** Copies an item and its timestamp to another index. */
    public void move(int from, int to) {
        items[to] = items[from];
        if (timestamps.length > 0) {
            timestamps[to] = timestamps[from];
        }
    }

    /** Whether the receiver has items left to take. */
    public boolean hasNext() {
        return position < size;
    }

    /** The timestamp of an item, or {@link Operator#NO_TIME}. */
    public long timestamp(int index) {
        return index < timestamps.length ? timestamps[index] : Operator.NO_TIME;
    }
}
