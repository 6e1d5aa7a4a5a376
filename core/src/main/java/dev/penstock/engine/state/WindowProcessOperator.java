package dev.penstock.engine.state;

import static java.util.Objects.requireNonNull;

import dev.penstock.codec.Codec;
import dev.penstock.engine.table.Key;
import dev.penstock.engine.window.Grid;
import dev.penstock.plan.Batch;
import dev.penstock.plan.OperatorContext;
import dev.penstock.plan.step.ProcessStep;
import dev.penstock.state.KeyedProcessor;
import dev.penstock.window.Window;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Template: calls a processor with the state of each of an item's windows. A key's row holds its open windows by their starts
 * and, for count windows, how many items it has had and the timestamp of the last.
 */
final class WindowProcessOperator extends ProcessOperator {
    private static final int ITEMS = 0;
    private static final int LAST_TIMESTAMP = 1;

    private final Window window;
    private final @Nullable Grid grid;
    private final Alarms<WindowState> closings = new Alarms<>();
    private final Key key = new Key();

    WindowProcessOperator(
            KeyedProcessor<@Nullable Object, Object, Object> processor, ProcessStep step, OperatorContext context) {
        super(processor, step, context);
        this.window = requireNonNull(step.window());
        this.grid = window.isFixed() ? Grid.of(window) : null;
    }

    @Override
    public void consume(int ordinal, Batch batch) {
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
        long number = table.words()[table.at(slot) + ITEMS]++;
        table.words()[table.at(slot) + LAST_TIMESTAMP] = timestamp;
        if (number % count.step() == 0) {
            open(slot, number, number + count.size());
        }
        for (WindowState state : windows(slot).values()) {
            flow.take();
            if (!process(state, item, timestamp)) {
                break;
            }
        }
        WindowState oldest = windows(slot).firstEntry().getValue();
        if (oldest.end == number + 1) {
            close(oldest, timestamp);
        }
    }

    /** The session that an event opens or extends, which may have swallowed the next one. */
    private WindowState session(int slot, long timestamp) {
        NavigableMap<Long, WindowState> windows = windows(slot);
        long end = timestamp + ((Window.Session) window).gapMillis();
        Map.Entry<Long, WindowState> before = windows.floorEntry(timestamp);
        Map.Entry<Long, WindowState> after = windows.higherEntry(timestamp);
        WindowState earlier = before != null && before.getValue().end > timestamp ? before.getValue() : null;
        WindowState later = after != null && after.getKey() < end ? windows.remove(after.getKey()) : null;
        if (earlier == null && later != null) {
            later.start = timestamp;
            windows.put(timestamp, later);
            return later;
        }
        WindowState session = earlier != null ? earlier : open(slot, timestamp, end);
        session.end = Math.max(session.end, later == null ? end : later.end);
        if (later != null) {
            store.merge(session, later);
            release(later);
        }
        return session;
    }

    private WindowState open(int slot, long start, long end) {
        WindowState state = windows(slot).get(start);
        if (state == null) {
            state = new WindowState(start, end);
            state.set(table, slot);
            windows(slot).put(start, state);
            schedule(state);
        }
        return state;
    }

    /** A count window is closed by its last item, so only the end of input rings its alarm. */
    private void schedule(WindowState state) {
        state.closing = closings.set(window instanceof Window.Count ? Long.MAX_VALUE : state.end, state);
    }

    /** Returns false if the item failed, so that it goes to the failures once and to no further window. */
    private boolean process(WindowState state, Object item, long timestamp) {
        Callback callback = new Callback(store, state, timestamp);
        try {
            processor.process(item, callback);
            return true;
        } catch (Throwable e) {
            context.failed(item, timestamp, e);
            return false;
        } finally {
            callback.returned = true;
        }
    }

    /** A window closes after the timers up to its end. */
    @Override
    boolean advanceEventTime(long limitMillis) {
        Alarm<WindowState> closing = closings.due(limitMillis);
        if (super.advanceEventTime(closing == null ? limitMillis : closing.time)) {
            return true;
        }
        if (closing == null) {
            return false;
        }
        WindowState state = closing.owner();
        if (window instanceof Window.Count) {
            int slot = table.find(state);
            close(
                    windows(slot).firstEntry().getValue(),
                    Math.max(store.watermarkMillis, table.words()[table.at(slot) + LAST_TIMESTAMP]));
        } else if (closing.time < state.end) {
            closings.cancel(closing);
            schedule(state);
        } else {
            store.reach(state.end - 1);
            close(state, state.end - 1);
        }
        return true;
    }

    private void close(WindowState state, long timestamp) {
        Callback callback = new Callback(store, state, timestamp);
        try {
            processor.onWindowEnd(callback);
        } catch (Throwable e) {
            failed(state, e);
        }
        callback.returned = true;
        release(state);
        int slot = table.slot(state);
        windows(slot).remove(state.start);
        if (windows(slot).isEmpty() && window instanceof Window.Count) {
            table.setValue(slot, null);
        } else if (windows(slot).isEmpty()) {
            table.remove(slot);
        }
    }

    private void release(WindowState state) {
        closings.cancel(state.closing);
        store.release(state);
    }

    @SuppressWarnings("unchecked")
    private NavigableMap<Long, WindowState> windows(int slot) {
        if (table.value(slot) == null) {
            table.setValue(slot, new TreeMap<>());
        }
        return (NavigableMap<Long, WindowState>) requireNonNull(table.value(slot));
    }

    @Override
    long lifetimeMillis(KeyState state) {
        return window instanceof Window.Count ? store.watermarkMillis : ((WindowState) state).end;
    }

    @Override
    void changed(KeyState state) {
        table.markChanged(table.find(state));
    }

    @Override
    Iterable<WindowState> statesIn(int slot) {
        return table.value(slot) == null ? List.of() : windows(slot).values();
    }

    @Override
    Codec<Object> rowCodec() {
        return new RowCodecs.OfWindows(store);
    }

    @Override
    void adopt(KeyState state) {
        super.adopt(state);
        schedule((WindowState) state);
    }
}
