package dev.penstock.engine.state;

import dev.penstock.engine.table.Key;
import dev.penstock.engine.window.OpenWindow;
import dev.penstock.plan.Operator;
import dev.penstock.plan.StateReader;
import dev.penstock.plan.Traits;
import dev.penstock.plan.step.ProcessStep;
import dev.penstock.state.State;
import dev.penstock.state.StateSpec;
import java.time.InstantSource;
import org.jspecify.annotations.Nullable;

/** Reads the state of a {@code process} stage out of a checkpoint, for the test driver. Changing it has no effect. */
public final class StateInspector {
    private final Store store;

    /** Loads all that the reader gives. */
    public StateInspector(String stage, ProcessStep step, StateReader in) throws Exception {
        Traits input = new Traits(true, false, false);
        this.store = new Store(step, new Columns(stage, 0), input, (item, timestamp) -> {}, InstantSource.system());
        store.restore(in);
    }

    /** A state of a key, in a stage without windows. */
    public <S extends State> S state(Object key, StateSpec<S> spec) {
        if (store.windows != null) {
            throw new IllegalArgumentException("This stage keeps its state by window. Give the window's start too.");
        }
        int slot = store.table.find(new Key().set(key));
        return handle(slot < 0 ? null : store.table.value(slot), spec);
    }

    /** A state of a key, null in an unkeyed stage, in the window that has this start. */
    public <S extends State> S state(@Nullable Object key, long windowStart, StateSpec<S> spec) {
        if (store.windows == null) {
            throw new IllegalArgumentException("This stage has no windows. Leave out the window's start.");
        }
        int slot = store.table.find(new Key().set(key == null ? Key.UNKEYED : key));
        OpenWindow window = slot < 0 ? null : store.windows.startingAt(slot, windowStart);
        return handle(window == null ? null : window.value(), spec);
    }

    /** The number of keys that take up memory. */
    public int keyCount() {
        return store.table.size();
    }

    private <S extends State> S handle(@Nullable Object state, StateSpec<S> spec) {
        return new Callback(store, state == null ? new KeyState() : (KeyState) state, Operator.NO_TIME).state(spec);
    }
}
