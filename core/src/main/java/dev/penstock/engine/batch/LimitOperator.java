package dev.penstock.engine.batch;

import dev.penstock.plan.Batch;
import dev.penstock.plan.BatchReceiver;
import dev.penstock.plan.Flow;
import dev.penstock.plan.Receiver;
import dev.penstock.plan.StateReader;
import dev.penstock.plan.StateWriter;
import dev.penstock.plan.Stateful;

/** Passes on the first items that reach it, and says when it wants no more. */
final class LimitOperator implements BatchReceiver, Stateful {
    private static final String PASSED = "passed";

    private final long limit;
    private final Runnable onReached;
    private final Receiver next;
    private final Flow flow;
    private long passed;

    LimitOperator(long limit, Runnable onReached, Receiver next, Flow flow) {
        this.limit = limit;
        this.onReached = onReached;
        this.next = next;
        this.flow = flow;
    }

    @Override
    public void open() {
        if (passed >= limit) {
            onReached.run();
        }
    }

    @Override
    public void consume(int ordinal, Batch batch) {
        for (; batch.hasNext() && passed < limit && flow.take(); passed++) {
            int index = batch.position++;
            next.item(batch.items[index], batch.timestamp(index));
        }
        if (passed >= limit) {
            batch.position = batch.size;
            onReached.run();
        }
    }

    @Override
    public void snapshot(StateWriter out) {
        out.unkeyed(PASSED).writeVarLong(passed);
    }

    @Override
    public void restore(StateReader in) throws Exception {
        passed = in.unkeyed(PASSED).get(0).readVarLong();
    }
}
