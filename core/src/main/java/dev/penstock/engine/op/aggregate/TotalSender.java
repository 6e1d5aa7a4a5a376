package dev.penstock.engine.op.aggregate;

import dev.penstock.engine.exchange.Outlet;
import dev.penstock.engine.exchange.Partial;
import dev.penstock.engine.exchange.Sender;
import dev.penstock.engine.table.Fold;
import dev.penstock.engine.table.Key;
import dev.penstock.engine.table.Rows;
import dev.penstock.jit.ColdPath;
import dev.penstock.operator.OperatorContext;

/** Template: folds all of a task's items into one accumulator before the exchange. */
final class TotalSender extends Sender {
    private final Fold fold;
    private final OperatorContext context;
    private final Rows total;
    private boolean isEmpty = true;

    TotalSender(Fold fold, Outlet outlet, OperatorContext context) {
        super(outlet);
        this.fold = fold;
        this.context = context;
        this.total = fold.newTable(0).newList(1);
        total.append(new Key().set(Key.UNKEYED));
    }

    @Override
    public void item(Object item, long timestamp) {
        isEmpty = false;
        try {
            fold.accumulate(total, 0, item);
        } catch (Throwable e) {
            ColdPath.report(context::failed, item, e);
        }
    }

    @Override
    protected void flush() {
        if (!isEmpty) {
            Partial.send(total, NO_TIME, outlet);
            fold.reset(total, 0);
            isEmpty = true;
        }
    }
}
