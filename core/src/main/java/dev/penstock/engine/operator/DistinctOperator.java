package dev.penstock.engine.operator;

import dev.penstock.engine.table.Key;
import dev.penstock.engine.table.KeyedTable;
import dev.penstock.engine.table.TableSnapshots;
import dev.penstock.plan.Batch;
import dev.penstock.plan.BatchReceiver;
import dev.penstock.plan.Flow;
import dev.penstock.plan.Receiver;
import dev.penstock.plan.StateReader;
import dev.penstock.plan.StateWriter;
import dev.penstock.plan.Stateful;

/** Template: emits the first item of each key. */
final class DistinctOperator implements BatchReceiver, Stateful {
    private static final String SEEN = "seen";

    private final Receiver next;
    private final Flow flow;
    private final Key key = new Key();
    private final KeyedTable seen = new KeyedTable(0, false);

    DistinctOperator(Receiver next, Flow flow) {
        this.next = next;
        this.flow = flow;
    }

    @Override
    public void consume(int ordinal, Batch batch) {
        seen.prefetch(batch);
        while (batch.hasNext() && flow.take()) {
            int index = batch.position++;
            if (seen.add(key.set(batch, index))) {
                next.item(batch.items[index], batch.timestamp(index));
            }
        }
    }

    @Override
    public void snapshot(StateWriter out) throws Exception {
        TableSnapshots.write(seen, SEEN, out);
    }

    @Override
    public void restore(StateReader in) throws Exception {
        TableSnapshots.read(seen, SEEN, in);
    }
}
