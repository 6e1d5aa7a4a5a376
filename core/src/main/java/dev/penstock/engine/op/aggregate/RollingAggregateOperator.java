package dev.penstock.engine.op.aggregate;

import dev.penstock.engine.store.KeyedStore;
import dev.penstock.engine.store.RowFormat;
import dev.penstock.engine.table.Fold;
import dev.penstock.engine.table.Key;
import dev.penstock.operator.Batch;
import dev.penstock.operator.BatchReceiver;
import dev.penstock.operator.Flow;
import dev.penstock.operator.OperatorContext;
import dev.penstock.operator.Receiver;
import dev.penstock.operator.Stateful;
import java.util.AbstractMap;

/** Template: adds each item to its key's accumulator and emits the result so far. */
final class RollingAggregateOperator implements BatchReceiver {
    private final Fold fold;
    private final Receiver next;
    private final OperatorContext context;
    private final Flow flow;
    private final Key key = new Key();
    private final KeyedStore store;

    RollingAggregateOperator(Fold fold, Receiver next, OperatorContext context) {
        this.fold = fold;
        this.next = next;
        this.context = context;
        this.flow = context.flow();
        this.store = new KeyedStore(RowFormat.of(fold));
    }

    @Override
    public void consume(int ordinal, Batch batch) {
        store.admit(batch);
        while (batch.hasNext() && flow.take()) {
            int index = batch.position++;
            Object result;
            try {
                result = fold.finish(store, fold.accumulate(store, key.set(batch, index), batch.items[index]));
            } catch (Throwable e) {
                context.failed(batch.items[index], e);
                continue;
            }
            if (result != null) {
                next.item(new AbstractMap.SimpleImmutableEntry<>(key.get(), result), batch.timestamp(index));
            }
        }
    }

    @Override
    public Stateful state() {
        return store.savedAs("accumulators");
    }
}
