package dev.penstock.engine.table;

import dev.penstock.aggregate.Aggregate;
import dev.penstock.aggregate.FlatAggregate;
import dev.penstock.jit.ClassCopies;
import org.jspecify.annotations.Nullable;

/** An aggregate at work on rows: it keeps each accumulator in the row's longs if it can, and in its object otherwise. */
public abstract class Fold {
    /** Makes the fold of an aggregate, with a type profile of its own. */
    public static Fold of(Aggregate<?, ?, ?> aggregate) {
        Aggregate<?, ?, ?> copy = ClassCopies.specialize(Aggregate.class, aggregate);
        return ClassCopies.instantiate(
                Fold.class, copy instanceof FlatAggregate ? FlatFold.class : ObjectFold.class, copy);
    }

    /** An empty table for this fold's accumulators. */
    public final KeyedTable newTable(int expectedSize) {
        return new KeyedTable(width(), width() == 0, expectedSize);
    }

    /** How many longs an accumulator takes, or 0 if it is an object. */
    public abstract int width();

    /** Adds an item to a row. */
    public abstract void accumulate(Rows rows, int slot, Object item) throws Exception;

    /** Adds an item to its key's row, and returns the slot. If the aggregate throws, no new key stays behind. */
    public abstract int accumulate(KeyedTable table, Key key, Object item) throws Exception;

    /** Adds a later row to a row, and leaves the later one as it is. */
    public abstract void combine(Rows rows, int slot, Rows later, int laterSlot) throws Exception;

    /** As {@link #combine}, for a later row that is never used again and so may be taken over. */
    public void absorb(Rows rows, int slot, Rows later, int laterSlot) throws Exception {
        combine(rows, slot, later, laterSlot);
    }

    /** The result of a row, or null for none. */
    public abstract @Nullable Object finish(Rows rows, int slot) throws Exception;

    /** Makes a row that of no items again. */
    public abstract void reset(Rows rows, int slot);
}
