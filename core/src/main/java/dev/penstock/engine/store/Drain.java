package dev.penstock.engine.store;

/**
 * A place among the rows of a store that are gone through for the last time, each of which is prefetched. An operator that
 * runs out of room keeps it, and goes on later.
 */
public final class Drain {
    private static final int TOUCHED_AHEAD = 128;

    private final KeyedStore store;
    private int slot = -1;
    private int passed;

    Drain(KeyedStore store) {
        this.store = store;
        advance();
    }

    /** Whether there is a current row. */
    public boolean hasRow() {
        return slot >= 0;
    }

    /** The current row. */
    public int slot() {
        return slot;
    }

    /** Moves on to the next row. */
    public void advance() {
        if (passed++ % TOUCHED_AHEAD == 0) {
            store.touchRows(slot + 1, TOUCHED_AHEAD);
        }
        slot = store.next(slot + 1);
    }
}
