package dev.penstock.engine.operator;

import dev.penstock.plan.Batch;
import dev.penstock.plan.BatchReceiver;
import dev.penstock.plan.Flow;
import dev.penstock.plan.Receiver;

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
