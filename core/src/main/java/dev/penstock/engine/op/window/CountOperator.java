package dev.penstock.engine.op.window;

import static java.util.Objects.requireNonNull;

import dev.penstock.aggregate.Aggregate;
import dev.penstock.engine.store.Drain;
import dev.penstock.engine.store.KeyedStore;
import dev.penstock.engine.table.Key;
import dev.penstock.operator.Batch;
import dev.penstock.operator.BatchReceiver;
import dev.penstock.operator.Flow;
import dev.penstock.operator.OperatorContext;
import dev.penstock.operator.Receiver;
import dev.penstock.operator.Stateful;
import dev.penstock.window.Window;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/**
 * Template: aggregates each key's items in windows of a number of them. A key's row holds its {@link ItemCounts}, and the
 * accumulators of the slices that its open windows need.
 */
final class CountOperator implements BatchReceiver {
    private final Window.Count count;
    private final SlidingGrid grid;
    private final Aggregate<Object, Object, ?> aggregate;
    private final Results results;
    private final Receiver next;
    private final OperatorContext context;
    private final Flow flow;
    private final Key key = new Key();
    private final KeyedStore store = new KeyedStore(new CountRows());
    private long watermarkMillis = NO_TIME;

    /** At the end of input, the row whose open windows are being fired, and how many of them have been. */
    private @Nullable Drain drain;

    private long firedInRow;

    CountOperator(
            Window.Count count,
            Aggregate<Object, Object, ?> aggregate,
            Results results,
            Receiver next,
            OperatorContext context) {
        this.count = count;
        this.grid = new SlidingGrid(count.size(), count.step());
        this.aggregate = aggregate;
        this.results = results;
        this.next = next;
        this.context = context;
        this.flow = context.flow();
    }

    @Override
    public void consume(int ordinal, Batch batch) {
        store.admit(batch);
        while (batch.hasNext() && flow.take()) {
            int index = batch.position++;
            add(store.find(key.set(batch, index), index), batch.items[index], batch.timestamp(index));
        }
    }

    /** An item that the aggregate throws on is not counted, and leaves no row. */
    private void add(int found, Object item, long timestamp) {
        long number = found < 0 ? 0 : ItemCounts.items(store, found);
        boolean startsSlice = grid.sliceStart(number) == number;
        Object accumulator;
        try {
            accumulator = aggregate.accumulate(
                    startsSlice ? aggregate.create() : slices(found).getLast(), item);
        } catch (Throwable e) {
            context.failed(item, e);
            return;
        }
        int slot = found < 0 ? store.slot(key) : found;
        store.update(slot);
        ArrayDeque<Object> slices = slices(slot);
        if (startsSlice) {
            slices.add(accumulator);
        } else if (accumulator != slices.getLast()) {
            slices.removeLast();
            slices.add(accumulator);
        }
        ItemCounts.add(store, slot, timestamp);
        if (ItemCounts.endsWindow(count, number)) {
            fire(slices, number + 1 - count.size(), number + 1, timestamp);
        }
    }

    @SuppressWarnings("unchecked")
    private ArrayDeque<Object> slices(int slot) {
        if (store.value(slot) == null) {
            store.setValue(slot, new ArrayDeque<>(1));
        }
        return (ArrayDeque<Object>) requireNonNull(store.value(slot));
    }

    /** Emits the window that all the slices make up, and drops those that the next window does not need. */
    private void fire(ArrayDeque<Object> slices, long start, long end, long timestamp) {
        Object result = null;
        try {
            result = aggregate.finish(slices.size() == 1 ? slices.getFirst() : combine(slices));
        } catch (Throwable e) {
            results.failed(key, e);
        }
        for (long at = start; at < Math.min(end, start + count.step()); at = grid.sliceEnd(at)) {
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
        drain = store.drain();
        resume();
    }

    @Override
    public void resume() {
        while (drain != null && drain.hasRow() && flow.take()) {
            int slot = drain.slot();
            long items = ItemCounts.items(store, slot);
            long start = Math.max(0, grid.firstEnd(items) - count.size()) + firedInRow++ * count.step();
            if (start < items) {
                key.set(store, slot);
                fire(slices(slot), start, items, ItemCounts.timeAtEnd(store, slot, watermarkMillis));
            }
            if (start + count.step() >= items) {
                firedInRow = 0;
                drain.advance();
            }
            if (!drain.hasRow()) {
                store.clear();
            }
        }
    }

    @Override
    public Stateful state() {
        return store.savedAs("counts");
    }
}
