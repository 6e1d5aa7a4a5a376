package dev.penstock.engine.store;

import dev.penstock.engine.table.Key;
import dev.penstock.engine.table.KeyedTable;
import dev.penstock.engine.table.Lookahead;
import dev.penstock.engine.table.TableSnapshots;
import dev.penstock.operator.Batch;
import dev.penstock.operator.StateReader;
import dev.penstock.operator.StateWriter;
import dev.penstock.operator.Stateful;
import org.jspecify.annotations.Nullable;

/**
 * The keyed state of one operator in one task: a row for each key. Only that task's thread uses it.
 *
 * <p>An operator {@linkplain #admit admits} each batch, finds the row of each item, and {@linkplain #update updates} a row that it
 * has changed. It gets rows back from {@link #nextDue} when their time has come. It returns {@link #savedAs} as its state, and
 * the task does the rest: checkpoints hold the rows that were updated, and a restore puts them back with their deadlines.
 *
 * <p>Nothing but the table refers to a row's object, so the store is free to decide where a row lies between two batches.
 */
@SuppressWarnings("EnumOrdinal") // An array is what keeps an update cheap.
public final class KeyedStore extends KeyedTable {
    private final RowFormat format;
    private final Deadline[] deadlines;

    /** By the deadline's ordinal. Each is made when a row first has that deadline, since it costs every row a long. */
    private final @Nullable DueIndex[] indexes;

    /** Creates an empty store. */
    public KeyedStore(RowFormat format) {
        this(format, 0);
    }

    /** Creates an empty store that takes {@code expectedKeys} without growing. */
    public KeyedStore(RowFormat format, int expectedKeys) {
        super(format.width(), format.hasObject(), expectedKeys);
        this.format = format;
        this.deadlines = format.deadlines().toArray(new Deadline[0]);
        this.indexes = new DueIndex[deadlines.length == 0 ? 0 : Deadline.values().length];
    }

    /** Gets the rows of a batch's keys ready. Call it before taking items from the batch, also after a pause. */
    public void admit(Batch batch) {
        touch(lookahead(), lookahead().prepare(batch));
    }

    void touchRows(int fromSlot, int most) {
        touch(lookahead(), lookahead().prepareRows(fromSlot, most));
    }

    void touch(Lookahead rows, int count) {
        if (count > 0 && format.hasObject()) {
            rows.keep(format.touch(rows, count));
        }
    }

    /** As {@link #find(Key)}, but quicker, for the key of an item in the admitted batch. */
    public int find(Key key, int index) {
        return lookahead().find(key, index);
    }

    /**
     * Says that a row has changed, so that the next checkpoint writes it and it comes up when it is due. A row from {@link #slot}
     * needs this only if its format has deadlines.
     */
    public void update(int slot) {
        markChanged(slot);
        for (Deadline deadline : deadlines) {
            long millis = dueMillis(slot, deadline);
            if (millis != Deadline.NEVER) {
                indexOf(deadline).bringForward(slot, millis);
            }
        }
    }

    /** As {@link #update}, but cheaper, for a change that brings no deadline forward. */
    public void updateNoSooner(int slot) {
        markChanged(slot);
    }

    long dueMillis(int slot, Deadline deadline) {
        Object row = value(slot);
        return row == null ? Deadline.NEVER : format.dueMillis(row, deadline);
    }

    private DueIndex indexOf(Deadline deadline) {
        DueIndex index = indexes[deadline.ordinal()];
        if (index == null) {
            index = new DueIndex(this, deadline, addHiddenLong());
            indexes[deadline.ordinal()] = index;
        }
        return index;
    }

    /**
     * The slot of the row that is due first, if it is due by a time, and otherwise -1. That row stays the first until it is
     * removed or updated to a later time.
     */
    public int nextDue(Deadline deadline, long limitMillis) {
        DueIndex index = indexes[deadline.ordinal()];
        return index == null ? -1 : index.nextDue(limitMillis);
    }

    /** A time before which no row is due, or {@link Deadline#NEVER}. It is exact after {@link #nextDue} has found a row. */
    public long earliestMillis(Deadline deadline) {
        DueIndex index = indexes[deadline.ordinal()];
        return index == null ? Deadline.NEVER : index.earliestMillis();
    }

    /** Whether any row has had a deadline. */
    boolean hasHadDeadlines() {
        return hasHiddenLongs();
    }

    @Override
    public void remove(int slot) {
        for (DueIndex index : indexes) {
            if (index != null) {
                index.forget(slot);
            }
        }
        super.remove(slot);
    }

    /** Goes through all rows for the last time, as at the end of input. No key may be added or removed meanwhile. */
    public Drain drain() {
        return new Drain(this);
    }

    @Override
    public void clear() {
        super.clear();
        clearIndexes();
    }

    @Override
    public boolean recycle() {
        boolean isEmptied = super.recycle();
        if (isEmptied) {
            clearIndexes();
        }
        return isEmptied;
    }

    private void clearIndexes() {
        for (DueIndex index : indexes) {
            if (index != null) {
                index.clear();
            }
        }
    }

    /** This store as the checkpoint's table of a name. A restore expects the store to be empty. */
    public Stateful savedAs(String table) {
        return new Stateful() {
            @Override
            public void snapshot(StateWriter out) throws Exception {
                TableSnapshots.write(KeyedStore.this, table, out, format);
            }

            @Override
            public void restore(StateReader in) throws Exception {
                TableSnapshots.read(KeyedStore.this, table, in, format);
                for (int slot = deadlines.length == 0 ? -1 : next(0); slot >= 0; slot = next(slot + 1)) {
                    update(slot);
                }
            }
        };
    }
}
