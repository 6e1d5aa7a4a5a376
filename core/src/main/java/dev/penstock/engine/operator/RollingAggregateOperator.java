package dev.penstock.engine.operator;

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

/** Template: adds each item to its key's accumulator and emits the result so far. */
final class RollingAggregateOperator implements BatchReceiver, Stateful {
    private static final String ACCUMULATORS = "accumulators";

    private final Fold fold;
    private final Receiver next;
    private final OperatorContext context;
    private final Flow flow;
    private final Key key = new Key();
    private final KeyedTable table;

    RollingAggregateOperator(Fold fold, Receiver next, OperatorContext context) {
        this.fold = fold;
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
            Object result;
            try {
                result = fold.finish(table, fold.accumulate(table, key.set(batch, index), batch.items[index]));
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
    public void snapshot(StateWriter out) throws Exception {
        TableSnapshots.write(table, ACCUMULATORS, out);
    }

    @Override
    public void restore(StateReader in) throws Exception {
        TableSnapshots.read(table, ACCUMULATORS, in);
    }
}
