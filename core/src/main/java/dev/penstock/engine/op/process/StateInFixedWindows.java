package dev.penstock.engine.op.process;

import static java.util.Objects.requireNonNull;

import dev.penstock.engine.op.window.Grid;
import dev.penstock.engine.op.window.WindowsByKey;
import dev.penstock.engine.store.Deadline;
import dev.penstock.engine.store.Drain;
import dev.penstock.engine.store.KeyedStore;
import dev.penstock.engine.store.Span;
import dev.penstock.engine.store.Spans;
import dev.penstock.operator.Batch;
import dev.penstock.operator.Flow;
import dev.penstock.operator.OperatorContext;
import dev.penstock.operator.Stateful;
import org.jspecify.annotations.Nullable;

/** Template: a store for each tumbling, sliding or calendar window, with a state for each key that had an item in it. */
final class StateInFixedWindows implements StateLayout {
    private final Grid grid;
    private final Calls calls;
    private final Scope scope;
    private final OperatorContext context;
    private final Flow flow;
    private final StateRows rows;
    private final Spans windows;

    /** The window that the last item went to, if that is the only one for the times of its slice. */
    private @Nullable Span current;

    private long sliceStart;
    private long sliceEnd;
    private @Nullable Span dueWindow;
    private int dueSlot;

    /** The window that is ending, and the next key to hear of it. */
    private @Nullable Span ending;

    private @Nullable Drain endingKeys;

    StateInFixedWindows(Grid grid, Calls calls, Scope scope, OperatorContext context) {
        this.grid = grid;
        this.calls = calls;
        this.scope = scope;
        this.context = context;
        this.flow = context.flow();
        this.rows = new StateRows(scope.columns);
        this.windows = rows.inWindowsOf(grid);
    }

    @Override
    public void consume(Batch batch) {
        Span likely = batch.hasNext() ? onlyWindowOf(batch.timestamps[batch.position]) : null;
        if (likely != null) {
            likely.store().admit(batch);
        }
        while (batch.hasNext() && !scope.hasOverdueTimer && flow.take()) {
            int index = batch.position++;
            long timestamp = batch.timestamps[index];
            scope.key.set(batch, index);
            Span only = onlyWindowOf(timestamp);
            if (only != null) {
                process(only, batch, index);
            } else if (grid.isLate(timestamp, scope.watermarkMillis)) {
                context.late(batch.items[index], timestamp, scope.watermarkMillis);
            } else {
                processInEachWindow(batch, index);
            }
        }
    }

    /** The window of a time, if it has just one and that is open. */
    private @Nullable Span onlyWindowOf(long timestamp) {
        if (current == null || timestamp < sliceStart || timestamp >= sliceEnd) {
            long end = grid.firstEnd(timestamp);
            boolean isOnly = end == grid.lastEnd(timestamp) && end > scope.watermarkMillis;
            sliceStart = grid.sliceStart(timestamp);
            sliceEnd = grid.sliceEnd(timestamp);
            current = isOnly ? windows.startingAt(grid.start(end)) : null;
        }
        return current;
    }

    /** An item that fails goes to the failures once, and to no further window. */
    private void processInEachWindow(Batch batch, int index) {
        long lastEnd = grid.lastEnd(batch.timestamps[index]);
        long end = Math.max(batch.timestamps[index], scope.watermarkMillis);
        do {
            end = grid.firstEnd(end);
            flow.take();
        } while (process(windows.startingAt(grid.start(end)), batch, index) && end < lastEnd);
    }

    private boolean process(Span window, Batch batch, int index) {
        KeyedStore store = window.store();
        int slot = store.find(scope.key, index);
        if (slot < 0) {
            slot = store.slot(scope.key);
            store.setValue(slot, new KeyState());
        }
        scope.enterWindow(window.start(), window.end());
        boolean succeeded = calls.process(stateIn(store, slot), batch.items[index], batch.timestamps[index]);
        if (scope.hasNewDeadline) {
            windows.update(window, slot);
        } else if (scope.changed) {
            store.updateNoSooner(slot);
        }
        return succeeded;
    }

    private static KeyState stateIn(KeyedStore store, int slot) {
        return (KeyState) requireNonNull(store.value(slot));
    }

    private KeyState enter(Span window, int slot) {
        scope.key.set(window.store(), slot);
        scope.enterWindow(window.start(), window.end());
        return stateIn(window.store(), slot);
    }

    @Override
    public @Nullable KeyState nextDue(Deadline deadline, long limitMillis) {
        dueWindow = windows.nextDue(deadline, limitMillis);
        if (dueWindow == null) {
            return null;
        }
        dueSlot = dueWindow.store().nextDue(deadline, limitMillis);
        return enter(dueWindow, dueSlot);
    }

    @Override
    public void updateDue() {
        windows.update(requireNonNull(dueWindow), dueSlot);
    }

    @Override
    public long earliestMillis(Deadline deadline) {
        return windows.earliestMillis(deadline);
    }

    @Override
    public long firstWindowEnd(long limitMillis) {
        Span first = ending != null ? ending : windows.first();
        return first != null && first.end() <= limitMillis ? first.end() : Deadline.NEVER;
    }

    @Override
    public void endFirstWindow() {
        if (ending == null) {
            ending = requireNonNull(windows.first());
            endingKeys = ending.store().drain();
            current = null;
        }
        Span window = ending;
        Drain keys = requireNonNull(endingKeys);
        if (keys.hasRow()) {
            scope.reach(window.end() - 1);
            calls.onWindowEnd(enter(window, keys.slot()), window.end() - 1);
            keys.advance();
        }
        if (!keys.hasRow()) {
            windows.remove(window);
            ending = null;
            endingKeys = null;
        }
    }

    @Override
    public boolean isEmpty() {
        return windows.first() == null;
    }

    @Override
    public Stateful saved() {
        return new WindowsByKey(StateRows.TABLE, windows, rows);
    }
}
