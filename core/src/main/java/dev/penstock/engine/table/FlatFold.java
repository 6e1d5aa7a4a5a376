package dev.penstock.engine.table;

import dev.penstock.aggregate.FlatAggregate;
import org.jspecify.annotations.Nullable;

/** Template: the fold of an aggregate that lives in the row's longs. */
final class FlatFold extends Fold {
    private final FlatAggregate<Object, ?> aggregate;

    FlatFold(FlatAggregate<Object, ?> aggregate) {
        this.aggregate = aggregate;
    }

    @Override
    public int width() {
        return aggregate.width();
    }

    @Override
    public void accumulate(Rows rows, int slot, Object item) throws Exception {
        aggregate.accumulate(rows.words, rows.at(slot), item);
    }

    @Override
    public int accumulate(KeyedTable table, Key key, Object item) throws Exception {
        int size = table.size;
        int slot = table.slot(key);
        try {
            accumulate(table, slot, item);
        } catch (Exception e) {
            table.undoInsertion(size, slot);
            throw e;
        }
        return slot;
    }

    @Override
    public void combine(Rows rows, int slot, Rows later, int laterSlot) {
        aggregate.combine(rows.words, rows.at(slot), later.words, later.at(laterSlot));
    }

    @Override
    public @Nullable Object finish(Rows rows, int slot) throws Exception {
        return aggregate.finish(rows.words, rows.at(slot));
    }

    @Override
    public void reset(Rows rows, int slot) {
        for (int i = 0; i < aggregate.width(); i++) {
            rows.words[rows.at(slot) + i] = 0;
        }
    }
}
