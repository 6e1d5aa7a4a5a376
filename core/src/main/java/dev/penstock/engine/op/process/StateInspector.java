package dev.penstock.engine.op.process;

import dev.penstock.engine.op.window.OpenWindow;
import dev.penstock.engine.op.window.WindowRows;
import dev.penstock.engine.store.KeyedStore;
import dev.penstock.engine.store.RowFormat;
import dev.penstock.engine.table.Key;
import dev.penstock.operator.Operator;
import dev.penstock.operator.StateReader;
import dev.penstock.operator.Stateful;
import dev.penstock.operator.Traits;
import dev.penstock.state.State;
import dev.penstock.state.StateSpec;
import dev.penstock.window.Window;
import java.time.InstantSource;
import org.jspecify.annotations.Nullable;

/** Reads the state of a {@code process} stage out of a checkpoint, for the test driver. Changing it has no effect. */
public final class StateInspector {
    private final Scope scope;
    private final KeyedStore store;

    /** Loads all that the reader gives. */
    public StateInspector(String stage, ProcessStep step, StateReader in) throws Exception {
        Traits input = new Traits(true, false, false);
        this.scope =
                new Scope(step, new Columns(stage, 0, null), input, (item, timestamp) -> {}, InstantSource.system());
        RowFormat states = new StateRows(scope.columns);
        this.store =
                new KeyedStore(scope.windowed ? new WindowRows(states, step.window() instanceof Window.Count) : states);
        Stateful.all(scope.columns, store.savedAs(StateRows.TABLE)).restore(in);
        ReachedTime.restore(scope, in);
    }

    /** A state of a key, in a stage without windows. */
    public <S extends State> S state(Object key, StateSpec<S> spec) {
        if (scope.windowed) {
            throw new IllegalArgumentException("This stage keeps its state by window. Give the window's start too.");
        }
        return handle(rowOf(key), spec);
    }

    /** A state of a key, null in an unkeyed stage, in the window that has this start. */
    public <S extends State> S state(@Nullable Object key, long windowStart, StateSpec<S> spec) {
        if (!scope.windowed) {
            throw new IllegalArgumentException("This stage has no windows. Leave out the window's start.");
        }
        for (OpenWindow window : WindowRows.windowsOf(rowOf(key == null ? Key.UNKEYED : key))) {
            if (window.start() == windowStart) {
                return handle(window.value(), spec);
            }
        }
        return handle(null, spec);
    }

    /** The number of keys that take up memory. */
    public int keyCount() {
        return store.size();
    }

    private @Nullable Object rowOf(Object key) {
        int slot = store.find(new Key().set(key));
        return slot < 0 ? null : store.value(slot);
    }

    private <S extends State> S handle(@Nullable Object state, StateSpec<S> spec) {
        return new Callback(scope, state == null ? new KeyState() : (KeyState) state, Operator.NO_TIME).state(spec);
    }
}
