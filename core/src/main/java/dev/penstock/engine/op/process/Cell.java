package dev.penstock.engine.op.process;

import dev.penstock.codec.Decoder;
import dev.penstock.codec.Encoder;
import dev.penstock.engine.store.Deadline;

/**
 * The contents of one state of one key. An element is visible at times before its expiry. Callbacks can come out of order, so
 * one that finds an element expired leaves it there: it is dropped only once time has reached its expiry for all of them.
 */
public abstract sealed class Cell permits Single, EntryLog, SortedCell {
    /** The expiry of an element that has no TTL. */
    static final long NEVER = Deadline.NEVER;

    /** When {@link #expire} is next called, if the state has a TTL. */
    long sweepMillis = NEVER;

    /** Whether any element is visible at a time. */
    abstract boolean hasVisible(long now);

    /**
     * Drops the elements that have expired by a time. Returns when to do so again, which is at the latest when the rest
     * will have expired, or {@link #NEVER} if none is left.
     */
    abstract long expire(long reached);

    /** Returns this cell or that of a later session, with the elements of both. */
    abstract Cell merge(Cell later);

    /** Reads the cache lines that the next use is likely to need. The result means nothing. */
    abstract long touch();

    abstract void write(Encoder out);

    /** Fills a new cell with what {@link #write} wrote. */
    abstract void read(Decoder in);

    static void writeExpiry(long expiry, Encoder out) {
        out.writeBoolean(expiry != NEVER);
        if (expiry != NEVER) {
            out.writeVarLong(expiry);
        }
    }

    static long readExpiry(Decoder in) {
        return in.readBoolean() ? in.readVarLong() : NEVER;
    }
}
