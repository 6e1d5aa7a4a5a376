package dev.penstock.engine.state;

import dev.penstock.engine.table.Key;
import dev.penstock.engine.table.KeyedTable;
import dev.penstock.plan.Operator;
import dev.penstock.plan.StateReader;
import dev.penstock.plan.Traits;
import dev.penstock.plan.step.ProcessStep;
import dev.penstock.state.State;
import dev.penstock.state.StateSpec;
import java.time.InstantSource;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads the state of a {@code process} stage out of a checkpoint, for the test driver. Changing it has no effect. */
public final class StateInspector {
    private final Store store;
    private final KeyedTable table;
    private final boolean windowed;

    /** Loads all that the reader gives. */
    public StateInspector(String stage, ProcessStep step, StateReader in) throws Exception {
        Columns columns = new Columns(stage, 0);
        this.store = new Store(
                columns, new Traits(true, false, false), step.keyed(), (item, timestamp) -> {}, InstantSource.system());
        this.table = new KeyedTable(ProcessOperator.rowWidth(step.window()), true);
        this.windowed = step.window() != null;
        store.restore(table, in, windowed ? new RowCodecs.OfWindows(store) : new RowCodecs.OfKey(store));
    }

    /** A state of a key, in a stage without windows. */
    public <S extends State> S state(Object key, StateSpec<S> spec) {
        if (windowed) {
            throw new IllegalArgumentException("This stage keeps its state by window. Give the window's start too.");
        }
        return handle(row(key), spec);
    }

    /** A state of a key, null in an unkeyed stage, in the window that has this start. */
    public <S extends State> S state(@Nullable Object key, long windowStart, StateSpec<S> spec) {
        if (!windowed) {
            throw new IllegalArgumentException("This stage has no windows. Leave out the window's start.");
        }
        return handle(
                row(key == null ? Key.UNKEYED : key) instanceof Map<?, ?> windows ? windows.get(windowStart) : null,
                spec);
    }

    /** The number of keys that take up memory. */
    public int keyCount() {
        return table.size();
    }

    private @Nullable Object row(Object key) {
        int slot = table.find(new Key().set(key));
        return slot < 0 ? null : table.value(slot);
    }

    private <S extends State> S handle(@Nullable Object state, StateSpec<S> spec) {
        return new Callback(store, state == null ? new KeyState() : (KeyState) state, Operator.NO_TIME).state(spec);
    }
}
