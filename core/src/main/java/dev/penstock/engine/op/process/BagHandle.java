package dev.penstock.engine.op.process;

import dev.penstock.state.BagState;
import dev.penstock.state.StateSpec;

final class BagHandle extends Handle implements BagState<Object> {
    BagHandle(Callback callback, StateSpec<?> spec) {
        super(callback, spec);
    }

    @Override
    public void add(Object element) {
        Object accepted = accept(element);
        ((Entries) cell()).put(-1, accepted instanceof Long number ? number : 0, accepted, null, expiry(), reached());
    }

    @Override
    public Iterable<Object> read() {
        return snapshot(FrozenElements.View.BAG);
    }
}
