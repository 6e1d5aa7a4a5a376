package dev.penstock.engine.state;

import static java.util.Objects.requireNonNull;

import dev.penstock.engine.table.Key;
import dev.penstock.engine.window.Grid;
import dev.penstock.engine.window.ItemCounts;
import dev.penstock.engine.window.OpenWindow;
import dev.penstock.engine.window.OpenWindows;
import dev.penstock.plan.Batch;
import dev.penstock.plan.OperatorContext;
import dev.penstock.plan.step.ProcessStep;
import dev.penstock.state.KeyedProcessor;
import dev.penstock.window.Window;
import org.jspecify.annotations.Nullable;

/** Template: calls a processor with the state of each of an item's windows. */
final class WindowProcessOperator extends ProcessOperator {
    private final Window window;
    private final @Nullable Grid grid;
    private final OpenWindows windows = requireNonNull(store.windows);
    private final Key key = new Key();

    WindowProcessOperator(
            KeyedProcessor<@Nullable Object, Object, Object> processor, ProcessStep step, OperatorContext context) {
        super(processor, step, context);
        this.window = requireNonNull(step.window());
        this.grid = window.isFixed() ? Grid.of(window) : null;
    }

    @Override
    public void consume(int ordinal, Batch batch) {
        store.doubtedMillis = flow.doubt().fromMillis();
        table.prefetch(batch);
        while (batch.hasNext() && flow.take()) {
            int index = batch.position++;
            Object item = batch.items[index];
            long timestamp = batch.timestamp(index);
            long watermarkMillis = store.watermarkMillis;
            key.set(batch, index);
            if (window instanceof Window.Count count) {
                processCounted(count, table.slot(key), item, timestamp);
            } else if (timestamp < watermarkMillis && (grid == null || grid.lastEnd(timestamp) <= watermarkMillis)) {
                context.late(item, timestamp, watermarkMillis);
            } else if (grid != null) {
                processFixed(grid, table.slot(key), item, timestamp);
            } else {
                process(session(table.slot(key), timestamp), item, timestamp);
            }
            if (store.hasOverdueTimer) {
                resume();
            }
        }
    }

    private void processFixed(Grid grid, int slot, Object item, long timestamp) {
        long last = grid.lastEnd(timestamp);
        long end = Math.max(timestamp, store.watermarkMillis);
        do {
            end = grid.firstEnd(end);
            flow.take();
        } while (process(open(slot, grid.start(end), end), item, timestamp) && end < last);
    }

    private void processCounted(Window.Count count, int slot, Object item, long timestamp) {
        long number = ItemCounts.add(table, slot, timestamp);
        if (ItemCounts.startsWindow(count, number)) {
            open(slot, number, number + count.size());
        }
        for (OpenWindow each : windows.in(slot)) {
            flow.take();
            if (!process((WindowState) each.value(), item, timestamp)) {
                break;
            }
        }
        if (ItemCounts.endsWindow(count, number)) {
            close(slot, windows.in(slot).iterator().next(), timestamp);
        }
    }

    private WindowState session(int slot, long timestamp) {
        OpenWindow session = windows.sessionFor(slot, timestamp);
        if (session == null) {
            return WindowState.attach(windows.openSession(slot, timestamp, new WindowState()));
        }
        WindowState state = (WindowState) session.value();
        if (windows.extend(slot, session, timestamp) instanceof WindowState later) {
            store.merge(state, later);
        }
        return state;
    }

    private WindowState open(int slot, long start, long end) {
        OpenWindow open = windows.startingAt(slot, start);
        return open != null
                ? (WindowState) open.value()
                : WindowState.attach(windows.open(slot, start, end, new WindowState()));
    }

    /** Returns false if the item failed, so that it goes to the failures once and to no further window. */
    private boolean process(WindowState state, Object item, long timestamp) {
        Callback callback = new Callback(store, state, timestamp);
        try {
            processor.process(item, callback);
            return true;
        } catch (Throwable e) {
            context.failed(item, e);
            return false;
        } finally {
            callback.returned = true;
            store.arm(state);
        }
    }

    /** A window closes after the timers up to its end. */
    @Override
    boolean advanceEventTime(long limitMillis) {
        OpenWindow due = windows.nextDue(limitMillis);
        if (super.advanceEventTime(due == null ? limitMillis : due.alarmMillis())) {
            return true;
        }
        if (due == null) {
            return false;
        }
        int slot = table.find(due);
        if (window instanceof Window.Count) {
            close(slot, windows.cutShort(slot), ItemCounts.timeAtEnd(table, slot, store.watermarkMillis));
        } else {
            store.reach(due.end() - 1);
            close(slot, due, due.end() - 1);
        }
        return true;
    }

    private void close(int slot, OpenWindow closing, long timestamp) {
        WindowState state = (WindowState) closing.value();
        Callback callback = new Callback(store, state, timestamp);
        try {
            processor.onWindowEnd(callback);
        } catch (Throwable e) {
            failed(state, e);
        }
        callback.returned = true;
        store.release(state);
        windows.close(slot, closing);
    }

    @Override
    long lifetimeMillis(KeyState state) {
        return window instanceof Window.Count
                ? store.watermarkMillis
                : ((WindowState) state).window().end();
    }

    @Override
    void changed(KeyState state) {
        store.arm(state);
        table.markChanged(table.find(state));
    }
}
