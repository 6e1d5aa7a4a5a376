package dev.penstock.engine.op.process;

import dev.penstock.state.MapState;
import dev.penstock.state.ReadableState;
import dev.penstock.state.StateSpec;
import java.util.Map;
import org.jspecify.annotations.Nullable;

final class MapHandle extends IndexedHandle implements MapState<Object, Object> {
    MapHandle(Callback callback, StateSpec<?> spec) {
        super(callback, spec);
    }

    @Override
    @SuppressWarnings("NullAway") // The type argument is nullable, which NullAway does not follow.
    public ReadableState<@Nullable Object> get(Object key) {
        Object accepted = accept(key);
        return () -> valueAt(find(accepted));
    }

    private @Nullable Object valueAt(int at) {
        return at < 0 ? null : ((Entries) cell()).value(at);
    }

    @Override
    public void put(Object key, Object value) {
        write(key, accept(value), false);
    }

    @Override
    @SuppressWarnings("NullAway") // The type argument is nullable, which NullAway does not follow.
    public ReadableState<@Nullable Object> putIfAbsent(Object key, Object value) {
        Object former = valueAt(write(key, accept(value), true));
        return () -> former;
    }

    @Override
    public ReadableState<Iterable<Object>> keys() {
        return () -> snapshot(FrozenElements.View.SET);
    }

    @Override
    public ReadableState<Iterable<Object>> values() {
        return () -> snapshot(FrozenElements.View.VALUES);
    }

    @Override
    @SuppressWarnings("unchecked")
    public ReadableState<Iterable<Map.Entry<Object, Object>>> entries() {
        return () -> (Iterable<Map.Entry<Object, Object>>) (Iterable<?>) snapshot(FrozenElements.View.ENTRIES);
    }
}
