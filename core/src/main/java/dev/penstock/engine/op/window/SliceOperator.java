package dev.penstock.engine.op.window;

import static java.util.Objects.requireNonNull;

import dev.penstock.engine.exchange.Partial;
import dev.penstock.engine.store.Span;
import dev.penstock.engine.store.Spans;
import dev.penstock.engine.table.Fold;
import dev.penstock.engine.table.Key;
import dev.penstock.engine.table.KeyedTable;
import dev.penstock.operator.Batch;
import dev.penstock.operator.BatchReceiver;
import dev.penstock.operator.Flow;
import dev.penstock.operator.OperatorContext;
import dev.penstock.operator.Receiver;
import dev.penstock.operator.Stateful;
import org.jspecify.annotations.Nullable;

/**
 * Template: gathers events and partial results by slice, and fires tumbling, sliding and calendar windows. It goes from
 * one window that has events straight to the next.
 */
final class SliceOperator implements BatchReceiver {
    private final Grid grid;
    private final Fold fold;
    private final Results results;
    private final Receiver next;
    private final OperatorContext context;
    private final Flow flow;
    private final Spans slices;
    private final SliceCombiner combiner;
    private final FiredTime fired = new FiredTime();
    private final Key key = new Key();
    private long watermarkMillis = NO_TIME;

    /** The slice that events last went to. It is dropped before any window is combined. */
    private @Nullable Span current;

    /** The times whose windows have changed since their early results. */
    private long changedFrom = Long.MAX_VALUE;

    private long changedTo = NO_TIME;
    private boolean emitsEarly;

    /** The window that is being emitted, and its next slot. */
    private @Nullable KeyedTable window;

    private long windowEnd;
    private int cursor;

    SliceOperator(Grid grid, Fold fold, Results results, Receiver next, OperatorContext context) {
        this.grid = grid;
        this.fold = fold;
        this.results = results;
        this.next = next;
        this.context = context;
        this.flow = context.flow();
        this.slices = Slices.of(grid, fold);
        this.combiner = new SliceCombiner(grid, slices, fold, context);
    }

    @Override
    public void consume(int ordinal, Batch batch) {

        if (current != null) {
            current.store().admit(batch);
        }
        while (batch.hasNext() && flow.take()) {
            int index = batch.position++;
            Object item = batch.items[index];
            if (item instanceof Partial partial) {
                Span slice = requireNonNull(sliceAt(partial.sliceMillis()), "A late slice was folded");
                partial.mergeInto(slice.store(), fold, context);
            } else {
                add(key.set(batch, index), item, batch.timestamps[index]);
            }
        }
    }

    private void add(Key key, Object item, long timestamp) {
        Span slice = current;
        if (slice == null || timestamp < slice.start() || timestamp >= slice.end()) {
            slice = sliceAt(timestamp);
        }
        if (slice == null) {
            context.late(item, timestamp, watermarkMillis);
            return;
        }
        try {
            fold.accumulate(slice.store(), key, item);
        } catch (Throwable e) {
            context.failed(item, e);
        }
    }

    /** The slice to add to, or null if all windows of that time have fired. */
    private @Nullable Span sliceAt(long timestamp) {
        if (grid.isLate(timestamp, watermarkMillis)) {
            return null;
        }
        Span slice = slices.startingAt(grid.sliceStart(timestamp));
        combiner.forget(slice);
        changedFrom = Math.min(changedFrom, slice.start());
        changedTo = Math.max(changedTo, slice.start());
        current = slice;
        return slice;
    }

    @Override
    public void watermark(long watermarkMillis) {
        this.watermarkMillis = Math.max(this.watermarkMillis, watermarkMillis);
        resume();
    }

    @Override
    public void end() {
        watermark(Long.MAX_VALUE);
    }

    @Override
    public void resume() {
        while ((window != null || openFinal() || openEarly()) && emit(requireNonNull(window))) {
            window = null;
            combiner.release();
            if (!emitsEarly) {
                dropSlices(windowEnd);
            }
        }
    }

    private boolean openFinal() {
        Span first = slices.first();
        long end = first == null ? 0 : grid.firstEnd(Math.max(first.start(), fired.millis));
        if (first == null || end > watermarkMillis) {
            fired.millis = Math.max(fired.millis, watermarkMillis);
            return false;
        }
        fired.millis = end;
        emitsEarly = false;
        return open(end);
    }

    /** Opens the next window that has changed, if a round of early results is under way or due. */
    private boolean openEarly() {
        if (changedFrom > changedTo || !(emitsEarly || results.startsEarlyRound())) {
            return false;
        }
        long from = emitsEarly ? windowEnd : Math.max(changedFrom, watermarkMillis);
        Span slice = from < grid.lastEnd(changedTo) ? slices.from(grid.start(grid.firstEnd(from))) : null;
        emitsEarly = slice != null;
        if (slice == null) {
            changedFrom = Long.MAX_VALUE;
            changedTo = NO_TIME;
            current = null;
            return false;
        }
        return open(grid.firstEnd(Math.max(from, slice.start())));
    }

    private boolean open(long end) {
        current = null;
        window = combiner.window(grid.start(end), end);
        windowEnd = end;
        cursor = window.next(0);
        return true;
    }

    /** Returns false if it had to pause. */
    private boolean emit(KeyedTable table) {
        long start = grid.start(windowEnd);
        long timestamp = emitsEarly ? EARLY : windowEnd - 1;
        for (; cursor >= 0; cursor = table.next(cursor + 1)) {
            if (!flow.take()) {
                return false;
            }
            key.set(table, cursor);
            if (fired.hasFiredBeforeRestore(key, windowEnd)) {
                continue;
            }
            Object result;
            try {
                result = fold.finish(table, cursor);
            } catch (Throwable e) {
                results.failed(key, e);
                continue;
            }
            if (result != null) {
                next.item(results.of(key, start, windowEnd, result, timestamp), timestamp);
            }
        }
        return true;
    }

    private void dropSlices(long firedMillis) {
        for (Span slice = slices.first();
                slice != null && grid.lastEnd(slice.start()) <= firedMillis;
                slice = slices.first()) {
            combiner.forget(slice);
            slices.remove(slice);
        }
    }

    @Override
    public void afterStep(boolean inputPaused) {
        if (changedFrom <= changedTo) {
            results.wakeForEarlyRound();
        }
    }

    @Override
    public Stateful state() {
        return Stateful.all(fired, slices.savedAs("slice "));
    }

    /** Restored slices count as changed, since their early results may not have been seen. */
    @Override
    public void open() {
        for (Span slice : slices) {
            changedFrom = Math.min(changedFrom, slice.start());
            changedTo = slice.start();
        }
        watermarkMillis = fired.latestFormerMillis;
    }
}
