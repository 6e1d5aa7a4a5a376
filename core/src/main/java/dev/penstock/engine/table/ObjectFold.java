package dev.penstock.engine.table;

import static java.util.Objects.requireNonNull;

import dev.penstock.aggregate.Aggregate;
import org.jspecify.annotations.Nullable;

/** Template: the fold of an aggregate that lives in the row's object, which is null until the first item. */
final class ObjectFold extends Fold {
    private final Aggregate<Object, Object, ?> aggregate;

    ObjectFold(Aggregate<Object, Object, ?> aggregate) {
        this.aggregate = aggregate;
    }

    @Override
    public int width() {
        return 0;
    }

    @Override
    public void accumulate(Rows rows, int slot, Object item) throws Exception {
        update(rows, slot, aggregate.accumulate(accumulator(rows, slot), item));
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
    public void combine(Rows rows, int slot, Rows later, int laterSlot) throws Exception {
        Object addition = later.value(laterSlot);
        if (addition != null) {
            update(rows, slot, aggregate.combine(accumulator(rows, slot), addition));
        }
    }

    @Override
    public void absorb(Rows rows, int slot, Rows later, int laterSlot) throws Exception {
        if (rows.value(slot) == null) {
            rows.setValue(slot, later.value(laterSlot));
        } else {
            combine(rows, slot, later, laterSlot);
        }
    }

    @Override
    public @Nullable Object finish(Rows rows, int slot) throws Exception {
        return aggregate.finish(accumulator(rows, slot));
    }

    @Override
    public void reset(Rows rows, int slot) {
        rows.setValue(slot, null);
    }

    private Object accumulator(Rows rows, int slot) throws Exception {
        Object accumulator = rows.value(slot);
        return accumulator != null ? accumulator : aggregate.create();
    }

    /** Most accumulators change in place, and storing a reference costs a collector's write barrier. */
    private static void update(Rows rows, int slot, Object accumulator) {
        if (rows.value(slot) != accumulator) {
            rows.setValue(slot, requireNonNull(accumulator, "An aggregate returned null as its accumulator"));
        }
    }
}
