package dev.penstock.engine.op.aggregate;

import dev.penstock.engine.store.KeyedStore;
import dev.penstock.engine.store.RowFormat;
import dev.penstock.engine.table.Key;
import dev.penstock.operator.Batch;
import dev.penstock.operator.BatchReceiver;
import dev.penstock.operator.Flow;
import dev.penstock.operator.Receiver;
import dev.penstock.operator.Stateful;

/** Template: emits the first item of each key. */
final class DistinctOperator implements BatchReceiver {
    private final Receiver next;
    private final Flow flow;
    private final Key key = new Key();
    private final KeyedStore seen = new KeyedStore(RowFormat.ofKeys());

    DistinctOperator(Receiver next, Flow flow) {
        this.next = next;
        this.flow = flow;
    }

    @Override
    public void consume(int ordinal, Batch batch) {
        seen.admit(batch);
        while (batch.hasNext() && flow.take()) {
            int index = batch.position++;
            if (seen.add(key.set(batch, index))) {
                next.item(batch.items[index], batch.timestamp(index));
            }
        }
    }

    @Override
    public Stateful state() {
        return seen.savedAs("seen");
    }
}
