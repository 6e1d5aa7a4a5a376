package dev.penstock.engine.operator;

import dev.penstock.engine.exchange.Partial;
import dev.penstock.engine.table.Fold;
import dev.penstock.engine.table.Key;
import dev.penstock.engine.table.KeyedTable;
import dev.penstock.engine.table.TableSnapshots;
import dev.penstock.plan.Batch;
import dev.penstock.plan.BatchReceiver;
import dev.penstock.plan.Flow;
import dev.penstock.plan.OperatorContext;
import dev.penstock.plan.Receiver;
import dev.penstock.plan.StateReader;
import dev.penstock.plan.StateWriter;
import dev.penstock.plan.Stateful;
import java.util.AbstractMap;

/** Template: gathers items and partial results by key, and emits each key's result when the input ends. */
final class AggregateOperator implements BatchReceiver, Stateful {
    private static final String ACCUMULATORS = "accumulators";
    private static final String EMITTED = "emitted";

    private final Fold fold;
    private final boolean keyed;
    private final Receiver next;
    private final OperatorContext context;
    private final Flow flow;
    private final Key key = new Key();
    private KeyedTable table;
    private boolean emitted;

    /** The next slot to emit, or -1. */
    private int cursor = -1;

    AggregateOperator(Fold fold, boolean keyed, Receiver next, OperatorContext context) {
        this.fold = fold;
        this.keyed = keyed;
        this.next = next;
        this.context = context;
        this.flow = context.flow();
        this.table = fold.newTable(0);
    }

    @Override
    public void consume(int ordinal, Batch batch) {
        table.prefetch(batch);
        while (batch.hasNext() && flow.take()) {
            int index = batch.position++;
            Object item = batch.items[index];
            if (item instanceof Partial partial) {
                partial.mergeInto(table, fold, context);
                continue;
            }
            try {
                fold.accumulate(table, key.set(batch, index), item);
            } catch (Throwable e) {
                context.failed(item, NO_TIME, e);
            }
        }
    }

    @Override
    public void end() {
        if (!keyed && !emitted) {
            table.add(key.set(Key.UNKEYED));
        }
        emitted = true;
        cursor = table.next(0);
        resume();
    }

    @Override
    public void resume() {
        while (cursor >= 0 && flow.take()) {
            emit(cursor);
            cursor = table.next(cursor + 1);
            if (cursor < 0) {
                table = fold.newTable(0);
            }
        }
    }

    private void emit(int slot) {
        Object result;
        try {
            result = fold.finish(table, slot);
        } catch (Throwable e) {
            context.failed(keyed ? key.set(table, slot).get() : "all items", NO_TIME, e);
            return;
        }
        if (result != null) {
            next.item(
                    keyed
                            ? new AbstractMap.SimpleImmutableEntry<>(
                                    key.set(table, slot).get(), result)
                            : result,
                    NO_TIME);
        }
    }

    @Override
    public void snapshot(StateWriter out) throws Exception {
        TableSnapshots.write(table, ACCUMULATORS, out);
        out.unkeyed(EMITTED).writeBoolean(emitted);
    }

    @Override
    public void restore(StateReader in) throws Exception {
        TableSnapshots.read(table, ACCUMULATORS, in);
        emitted = in.unkeyed(EMITTED).get(0).readBoolean();
    }
}
