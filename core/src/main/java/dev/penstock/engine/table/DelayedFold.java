package dev.penstock.engine.table;

import dev.penstock.jit.ClassCopies;
import dev.penstock.operator.OperatorContext;

/**
 * Folds items that come one at a time into a table that {@link KeyedTable#missesCache}. It lets a few wait, and looks their
 * keys up together.
 */
public interface DelayedFold {
    /** Makes the feed of a stage's key holder and fold, with a type profile of its own. */
    static DelayedFold of(Key key, Fold fold, OperatorContext context) {
        return ClassCopies.instantiate(DelayedFold.class, DelayedFoldLoop.class, key, fold, context);
    }

    /** Adds an item to the row of the key that is in the holder, now or later. */
    void add(KeyedTable table, Object item);

    /** Adds the items that wait. Call it before reading the table, or going on to another. */
    void drain(KeyedTable table);
}
