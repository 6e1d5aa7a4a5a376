package dev.penstock.engine.op.process;

import dev.penstock.state.ReadableState;
import dev.penstock.state.SetState;
import dev.penstock.state.StateSpec;

final class SetHandle extends IndexedHandle implements SetState<Object> {
    private static final ReadableState<Boolean> ADDED = () -> true;
    private static final ReadableState<Boolean> PRESENT = () -> false;

    SetHandle(Callback callback, StateSpec<?> spec) {
        super(callback, spec);
    }

    @Override
    public void add(Object element) {
        write(element, null, false);
    }

    @Override
    public ReadableState<Boolean> addIfAbsent(Object element) {
        return write(element, null, true) < 0 ? ADDED : PRESENT;
    }

    @Override
    public ReadableState<Boolean> contains(Object element) {
        Object accepted = accept(element);
        return () -> find(accepted) >= 0;
    }

    @Override
    public Iterable<Object> read() {
        return snapshot(FrozenElements.View.SET);
    }
}
