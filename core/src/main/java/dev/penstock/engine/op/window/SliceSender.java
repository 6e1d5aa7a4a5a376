package dev.penstock.engine.op.window;

import dev.penstock.engine.exchange.Outlet;
import dev.penstock.engine.exchange.Partial;
import dev.penstock.engine.exchange.PreAggregationPolicy;
import dev.penstock.engine.exchange.Sender;
import dev.penstock.engine.store.Span;
import dev.penstock.engine.store.Spans;
import dev.penstock.engine.table.DelayedFold;
import dev.penstock.engine.table.Fold;
import dev.penstock.engine.table.KeyExtractor;
import dev.penstock.engine.table.KeyedTable;
import dev.penstock.internal.Millis;
import dev.penstock.jit.ColdPath;
import dev.penstock.operator.OperatorContext;
import org.jspecify.annotations.Nullable;

/**
 * Template: folds events by slice and key before the exchange, and sends each slice ahead of the watermark that closes
 * it. Only the receiver judges lateness, so an event is folded only if its slice cannot have closed there. That is
 * known while this task holds the receiver's time back, and no longer once it has been idle.
 */
final class SliceSender extends Sender {
    private final KeyExtractor key;
    private final Fold fold;
    private final DelayedFold feed;
    private final Grid grid;
    private final Spans slices;
    private final OperatorContext context;
    private final PreAggregationPolicy policy;

    /** Slices that end by this time are not folded. */
    private long closedMillis = NO_TIME;

    private @Nullable KeyedTable table;
    private long tableStart;
    private long tableEnd;

    /** How many rows the current table may have before all slices together have too many. */
    private int tableLimit;

    SliceSender(KeyExtractor key, Fold fold, Grid grid, Outlet outlet, OperatorContext context) {
        super(outlet);
        this.key = key;
        this.fold = fold;
        this.feed = DelayedFold.of(key, fold, context);
        this.grid = grid;
        this.slices = Slices.of(grid, fold);
        this.context = context;
        this.policy = new PreAggregationPolicy(outlet, context);
        this.tableLimit = policy.maxRows();
    }

    @Override
    public void item(Object item, long timestamp) {
        KeyedTable target = null;
        if (policy.shouldFold()) {
            target = Millis.isWithin(timestamp, tableStart, tableEnd) ? table : enter(timestamp);
        }
        try {
            key.extract(item);
            if (target != null && target.missesCache()) {
                feed.add(target, item);
            } else if (target != null) {
                fold.accumulate(target, key, item);
            }
        } catch (Throwable e) {
            ColdPath.report(context::failed, item, e);
            return;
        }
        if (target == null) {
            outlet.send(key, item, timestamp);
        } else if (target.size() >= tableLimit) {
            flush();
        }
    }

    private @Nullable KeyedTable enter(long timestamp) {
        if (timestamp < closedMillis && (closedMillis == Long.MAX_VALUE || grid.sliceEnd(timestamp) <= closedMillis)) {
            return null;
        }
        leave();
        Span slice = slices.startingAt(grid.sliceStart(timestamp));
        table = slice.store();
        tableStart = slice.start();
        tableEnd = slice.end();
        tableLimit += slice.store().size();
        return table;
    }

    private void leave() {
        if (table != null) {
            feed.drain(table);
            tableLimit -= table.size();
        }
        table = null;
        tableEnd = tableStart;
    }

    @Override
    public void watermark(long watermarkMillis) {
        closedMillis = Math.max(closedMillis, watermarkMillis);
        if (send(watermarkMillis)) {
            flush();
        }
        super.watermark(watermarkMillis);
    }

    @Override
    public void idle(boolean idle) {
        closedMillis = Long.MAX_VALUE;
        super.idle(idle);
    }

    @Override
    protected void flush() {
        send(Long.MAX_VALUE);
    }

    /** Sends the slices that end by a time, and says whether folding now stands down. */
    private boolean send(long untilMillis) {
        int rows = 0;
        for (Span slice = slices.first(); slice != null && slice.end() <= untilMillis; slice = slices.first()) {
            leave();
            rows += slice.store().size();
            Partial.send(slice.store(), slice.start(), outlet);
            slices.remove(slice);
        }
        tableLimit += rows;
        return rows > 0 && policy.flushed(rows);
    }
}
