package dev.penstock.engine.op.aggregate;

import dev.penstock.engine.exchange.Partial;
import dev.penstock.engine.store.KeyedStore;
import dev.penstock.engine.table.Fold;
import dev.penstock.engine.table.Key;
import dev.penstock.engine.table.KeyedTable;
import dev.penstock.operator.Batch;
import dev.penstock.operator.BatchReceiver;
import dev.penstock.operator.Flow;
import dev.penstock.operator.OperatorContext;
import dev.penstock.operator.Receiver;
import dev.penstock.operator.StateReader;
import dev.penstock.operator.StateWriter;
import dev.penstock.operator.Stateful;
import java.util.AbstractMap;

/** Template: gathers items and partial results by key, and emits each key's result when the input ends. */
final class AggregateOperator implements BatchReceiver, Stateful {

    private static final String EMITTED = "emitted";

    private final Fold fold;
    private final boolean keyed;
    private final Receiver next;
    private final OperatorContext context;
    private final Flow flow;
    private final Key key = new Key();
    private final Accumulators accumulators;
    private boolean emitted;
    private boolean finishing;

    /** The next slot to emit, or -1. */
    private int cursor = -1;

    AggregateOperator(Fold fold, Accumulators accumulators, boolean keyed, Receiver next, OperatorContext context) {
        this.fold = fold;
        this.keyed = keyed;
        this.next = next;
        this.context = context;
        this.flow = context.flow();
        this.accumulators = accumulators;
    }

    @Override
    public void consume(int ordinal, Batch batch) {
        KeyedStore table = accumulators.table();
        long inputs = -batch.position;
        table.admit(batch);
        while (batch.hasNext() && flow.take()) {
            int index = batch.position++;
            Object item = batch.items[index];
            if (item instanceof Partial partial) {
                partial.mergeInto(table, fold, context);
                inputs += partial.rows().size() - 1;
                continue;
            }
            try {
                fold.accumulate(table, key.set(batch, index), item);
            } catch (Throwable e) {
                context.failed(item, e);
            }
        }
        accumulators.grown(inputs + batch.position);
    }

    @Override
    public void end() {
        if (!keyed && !emitted && context.canGetItems()) {
            accumulators.table().add(key.set(Key.UNKEYED));
        }
        emitted = true;
        finishing = true;
        resume();
    }

    @Override
    public void resume() {
        if (!finishing) {
            accumulators.resume();
        }
        while (finishing && (cursor >= 0 || accumulators.complete())) {
            KeyedTable table = accumulators.table();
            for (cursor = table.next(Math.max(0, cursor)); cursor >= 0; cursor = table.next(cursor + 1)) {
                if (!flow.take()) {
                    return;
                }
                emit(table, cursor);
            }
            finishing = accumulators.nextPart();
        }
    }

    private void emit(KeyedTable table, int slot) {
        Object result;
        try {
            result = fold.finish(table, slot);
        } catch (Throwable e) {
            context.failed(keyed ? key.set(table, slot).get() : "all items", e);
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
        accumulators.snapshot(out);
        out.unkeyed(EMITTED).writeBoolean(emitted);
    }

    @Override
    public void restore(StateReader in) throws Exception {
        accumulators.restore(in);
        emitted = in.unkeyed(EMITTED).get(0).readBoolean();
    }

    @Override
    public void close() {
        accumulators.close();
    }
}
