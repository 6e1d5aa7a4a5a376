package dev.penstock.engine.op.process;

import static java.util.Objects.requireNonNull;

import dev.penstock.engine.op.window.ItemCounts;
import dev.penstock.engine.op.window.OpenWindow;
import dev.penstock.engine.op.window.OpenWindows;
import dev.penstock.engine.store.Deadline;
import dev.penstock.engine.store.KeyedStore;
import dev.penstock.operator.Batch;
import dev.penstock.operator.Flow;
import dev.penstock.operator.OperatorContext;
import dev.penstock.operator.Stateful;
import dev.penstock.window.Window;
import org.jspecify.annotations.Nullable;

/** Template: a state for each session or count window, of which each key has its own. */
final class StateInOwnWindows implements StateLayout {
    private final Window.@Nullable Count count;
    private final Calls calls;
    private final Scope scope;
    private final OperatorContext context;
    private final Flow flow;
    private final OpenWindows windows;
    private final KeyedStore store;
    private @Nullable OpenWindow dueWindow;
    private int dueSlot;

    StateInOwnWindows(Window window, Calls calls, Scope scope, OperatorContext context) {
        this.count = window instanceof Window.Count counted ? counted : null;
        this.calls = calls;
        this.scope = scope;
        this.context = context;
        this.flow = context.flow();
        this.windows = new OpenWindows(window, new StateRows(scope.columns));
        this.store = windows.store();
    }

    @Override
    public void consume(Batch batch) {
        store.admit(batch);
        while (batch.hasNext() && !scope.hasOverdueTimer && flow.take()) {
            int index = batch.position++;
            Object item = batch.items[index];
            long timestamp = batch.timestamp(index);
            scope.key.set(batch, index);
            if (count != null) {
                processCounted(count, store.slot(scope.key), item, timestamp);
            } else if (OpenWindows.isLateForSessions(timestamp, scope.watermarkMillis)) {
                context.late(item, timestamp, scope.watermarkMillis);
            } else {
                int slot = store.slot(scope.key);
                process(slot, sessionFor(slot, timestamp), item, timestamp);
            }
        }
    }

    /** An item that fails goes to the failures once, and to no further window. */
    private void processCounted(Window.Count count, int slot, Object item, long timestamp) {
        long number = ItemCounts.add(store, slot, timestamp);
        if (ItemCounts.startsWindow(count, number)) {
            windows.open(slot, number, number + count.size(), new KeyState());
        }
        for (OpenWindow each : windows.in(slot)) {
            flow.take();
            if (!process(slot, each, item, timestamp)) {
                break;
            }
        }
        if (ItemCounts.endsWindow(count, number)) {
            end(slot, windows.due(slot, Deadline.WINDOW_END), timestamp);
        }
    }

    private OpenWindow sessionFor(int slot, long timestamp) {
        OpenWindow session = windows.sessionFor(slot, timestamp);
        if (session == null) {
            return windows.openSession(slot, timestamp, new KeyState());
        }
        if (windows.extend(slot, session, timestamp) instanceof KeyState later) {
            ((KeyState) session.value()).absorb(later);
        }
        return session;
    }

    private boolean process(int slot, OpenWindow window, Object item, long timestamp) {
        boolean succeeded = calls.process(enter(window), item, timestamp);
        windows.update(slot, window);
        return succeeded;
    }

    private KeyState enter(OpenWindow window) {
        scope.enterWindow(window.start(), window.end());
        return (KeyState) window.value();
    }

    private void end(int slot, OpenWindow window, long timestamp) {
        calls.onWindowEnd(enter(window), timestamp);
        windows.close(slot, window);
    }

    @Override
    public @Nullable KeyState nextDue(Deadline deadline, long limitMillis) {
        dueSlot = store.nextDue(deadline, limitMillis);
        if (dueSlot < 0) {
            return null;
        }
        dueWindow = windows.due(dueSlot, deadline);
        scope.key.set(store, dueSlot);
        return enter(dueWindow);
    }

    @Override
    public void updateDue() {
        windows.update(dueSlot, requireNonNull(dueWindow));
    }

    @Override
    public long earliestMillis(Deadline deadline) {
        return store.earliestMillis(deadline);
    }

    @Override
    public long firstWindowEnd(long limitMillis) {
        boolean isDue = store.nextDue(Deadline.WINDOW_END, limitMillis) >= 0;
        return isDue ? store.earliestMillis(Deadline.WINDOW_END) : Deadline.NEVER;
    }

    @Override
    public void endFirstWindow() {
        requireNonNull(nextDue(Deadline.WINDOW_END, Deadline.END_OF_INPUT));
        OpenWindow window = requireNonNull(dueWindow);
        if (count != null) {
            windows.cutShort(dueSlot, window);
            end(dueSlot, window, ItemCounts.timeAtEnd(store, dueSlot, scope.watermarkMillis));
        } else {
            scope.reach(window.end() - 1);
            end(dueSlot, window, window.end() - 1);
        }
    }

    @Override
    public boolean isEmpty() {
        return store.size() == 0;
    }

    @Override
    public Stateful saved() {
        return store.savedAs(StateRows.TABLE);
    }
}
