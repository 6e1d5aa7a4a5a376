package dev.penstock.engine.op.aggregate;

import dev.penstock.engine.exchange.Outlet;
import dev.penstock.engine.exchange.Partial;
import dev.penstock.engine.exchange.PreAggregationPolicy;
import dev.penstock.engine.exchange.Sender;
import dev.penstock.engine.table.DelayedFold;
import dev.penstock.engine.table.Fold;
import dev.penstock.engine.table.Footprint;
import dev.penstock.engine.table.KeyExtractor;
import dev.penstock.engine.table.KeyedTable;
import dev.penstock.jit.ColdPath;
import dev.penstock.operator.OperatorContext;

/** Template: folds items by key before the exchange, so that a key crosses it once and not once an item. */
final class PreAggregatingSender extends Sender {
    private final KeyExtractor key;
    private final Fold fold;
    private final DelayedFold feed;
    private final OperatorContext context;
    private final PreAggregationPolicy policy;
    private final Footprint footprint = new Footprint();
    private KeyedTable table;
    private long folded;
    private long foldedAtCheck;

    PreAggregatingSender(KeyExtractor key, Fold fold, Outlet outlet, OperatorContext context) {
        super(outlet);
        this.key = key;
        this.fold = fold;
        this.feed = DelayedFold.of(key, fold, context);
        this.context = context;
        this.policy = new PreAggregationPolicy(outlet, context);
        this.table = fold.newTable(0);
    }

    @Override
    public void item(Object item, long timestamp) {
        boolean folds = policy.shouldFold();
        try {
            key.extract(item);
            if (folds && table.missesCache()) {
                feed.add(table, item);
            } else if (folds) {
                fold.accumulate(table, key, item);
            }
        } catch (Throwable e) {
            ColdPath.report(context::failed, item, e);
            return;
        }
        if (!folds) {
            outlet.send(key, item, timestamp);
        } else if (table.size() >= policy.maxRows() || (++folded > foldedAtCheck + foldedAtCheck / 4 && isTooLarge())) {
            flush();
        }
    }

    /** Accumulators such as lists grow with their items, however few the keys are. */
    private boolean isTooLarge() {
        long bytes = footprint.after(folded - foldedAtCheck, table);
        foldedAtCheck = folded;
        return bytes > policy.maxBytes(table.size());
    }

    @Override
    protected void flush() {
        feed.drain(table);
        if (table.size() > 0) {
            Partial.send(table, NO_TIME, outlet);
            policy.flushed(table.size());
            footprint.reset();
            folded = 0;
            foldedAtCheck = 0;
            table = fold.newTable(0);
        }
    }
}
