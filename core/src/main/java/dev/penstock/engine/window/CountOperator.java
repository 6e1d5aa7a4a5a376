package dev.penstock.engine.window;

import static java.util.Objects.requireNonNull;

import dev.penstock.aggregate.Aggregate;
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
import dev.penstock.window.Window;
import java.util.ArrayDeque;

/**
 * Template: aggregates each key's items in windows of a number of them. A key's row holds how many items it has had, the
 * timestamp of the last, and the accumulators of the slices that open windows need. Item numbers stand in for time.
 */
final class CountOperator implements BatchReceiver, Stateful {
    private static final String TABLE = "counts";
    private static final int ITEMS = 0;
    private static final int LAST_TIMESTAMP = 1;

    private final SlidingGrid grid;
    private final int size;
    private final Aggregate<Object, Object, ?> aggregate;
    private final Results results;
    private final Receiver next;
    private final OperatorContext context;
    private final Flow flow;
    private final Key key = new Key();
    private KeyedTable table = new KeyedTable(2, true);
    private long watermarkMillis = NO_TIME;

    /** The next slot whose short window is due at the end, or -1. */
    private int cursor = -1;

    CountOperator(
            Window.Count window,
            Aggregate<Object, Object, ?> aggregate,
            Results results,
            Receiver next,
            OperatorContext context) {
        this.grid = new SlidingGrid(window.size(), window.step());
        this.size = window.size();
        this.aggregate = aggregate;
        this.results = results;
        this.next = next;
        this.context = context;
        this.flow = context.flow();
    }

    @Override
    public void consume(int ordinal, Batch batch) {
        table.prefetch(batch);
        while (batch.hasNext() && flow.take()) {
            int index = batch.position++;
            int slot = table.slot(key.set(batch, index));
            long number = table.words()[table.at(slot) + ITEMS];
            try {
                add(slices(slot), number, batch.items[index]);
            } catch (Throwable e) {
                if (number == 0) {
                    table.remove(slot);
                }
                context.failed(batch.items[index], batch.timestamp(index), e);
                continue;
            }
            table.words()[table.at(slot) + ITEMS] = number + 1;
            table.words()[table.at(slot) + LAST_TIMESTAMP] = batch.timestamp(index);
            if (endsWindow(number + 1)) {
                fire(slices(slot), number + 1 - size, number + 1, batch.timestamp(index));
            }
        }
    }

    private void add(ArrayDeque<Object> slices, long number, Object item) throws Exception {
        boolean startsSlice = grid.sliceStart(number) == number;
        Object accumulator = startsSlice ? aggregate.create() : slices.getLast();
        Object updated = aggregate.accumulate(accumulator, item);
        if (startsSlice) {
            slices.add(updated);
        } else if (updated != accumulator) {
            slices.removeLast();
            slices.add(updated);
        }
    }

    private boolean endsWindow(long items) {
        return items >= size && (items - size) % grid.stepMillis() == 0;
    }

    @SuppressWarnings("unchecked")
    private ArrayDeque<Object> slices(int slot) {
        if (table.value(slot) == null) {
            table.setValue(slot, new ArrayDeque<>(1));
        }
        return (ArrayDeque<Object>) requireNonNull(table.value(slot));
    }

    /** Emits the window that all the slices make up, and drops those that the next window does not need. */
    private void fire(ArrayDeque<Object> slices, long start, long end, long timestamp) {
        Object result = null;
        try {
            result = aggregate.finish(slices.size() == 1 ? slices.getFirst() : combine(slices));
        } catch (Throwable e) {
            results.failed(key, timestamp, e);
        }
        for (long at = start; at < Math.min(end, start + grid.stepMillis()); at = grid.sliceEnd(at)) {
            slices.removeFirst();
        }
        if (result != null) {
            next.item(results.of(key, start, end, result, timestamp), timestamp);
        }
    }

    private Object combine(ArrayDeque<Object> slices) throws Exception {
        Object combined = aggregate.create();
        for (Object slice : slices) {
            combined = aggregate.combine(combined, slice);
        }
        return combined;
    }

    @Override
    public void watermark(long watermarkMillis) {
        this.watermarkMillis = watermarkMillis;
    }

    @Override
    public void end() {
        cursor = table.next(0);
        resume();
    }

    /** A short window comes after the watermarks that have passed its last item, so it must not be older than they are. */
    @Override
    public void resume() {
        while (cursor >= 0 && flow.take()) {
            long items = table.words()[table.at(cursor) + ITEMS];
            if (items > 0 && !endsWindow(items)) {
                long timestamp = Math.max(watermarkMillis, table.words()[table.at(cursor) + LAST_TIMESTAMP]);
                key.set(table, cursor);
                fire(slices(cursor), Math.max(0, grid.firstEnd(items) - size), items, timestamp);
            }
            cursor = table.next(cursor + 1);
            table = cursor < 0 ? new KeyedTable(2, true) : table;
        }
    }

    @Override
    public void snapshot(StateWriter out) throws Exception {
        TableSnapshots.write(table, TABLE, out);
    }

    @Override
    public void restore(StateReader in) throws Exception {
        TableSnapshots.read(table, TABLE, in);
    }
}
