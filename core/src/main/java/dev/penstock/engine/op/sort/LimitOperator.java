package dev.penstock.engine.op.sort;

import dev.penstock.operator.Batch;
import dev.penstock.operator.BatchReceiver;
import dev.penstock.operator.Flow;
import dev.penstock.operator.Receiver;
import dev.penstock.operator.StateReader;
import dev.penstock.operator.StateWriter;
import dev.penstock.operator.Stateful;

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
