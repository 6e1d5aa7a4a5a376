package dev.penstock.engine.store;

/** A place among the rows of a store that is being emptied. An operator that runs out of room keeps it, and goes on later. */
public final class Drain {
    private final KeyedStore store;
    private int slot;

    Drain(KeyedStore store) {
        this.store = store;
        this.slot = store.next(0);
    }

    /** Whether there is a current row. Once there is none, the store is empty. */
    public boolean hasRow() {
        return slot >= 0;
    }

    /** The current row. */
    public int slot() {
        return slot;
    }

    /** Moves on to the next row. */
    public void advance() {
        slot = store.next(slot + 1);
        if (slot < 0 && !store.recycle()) {
            store.clear();
        }
    }
}
