package dev.penstock.engine.op.stateless;

import dev.penstock.operator.Batch;
import dev.penstock.operator.BatchReceiver;
import dev.penstock.operator.Flow;
import dev.penstock.operator.Receiver;

/** Template: hands the items of batches to a chainable operator that heads its segment. */
final class Unbatcher implements BatchReceiver {
    private final Receiver next;
    private final Flow flow;

    Unbatcher(Receiver next, Flow flow) {
        this.next = next;
        this.flow = flow;
    }

    @Override
    public void consume(int ordinal, Batch batch) {
        while (batch.hasNext() && flow.take()) {
            int index = batch.position++;
            next.item(batch.items[index], batch.timestamp(index));
        }
    }
}
