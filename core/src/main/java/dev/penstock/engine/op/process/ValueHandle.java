package dev.penstock.engine.op.process;

import dev.penstock.state.StateSpec;
import dev.penstock.state.ValueState;
import org.jspecify.annotations.Nullable;

/** A value without a TTL, which its key holds with no {@link Cell} around it. */
final class ValueHandle extends Handle implements ValueState<Object> {
    ValueHandle(Callback callback, StateSpec<?> spec) {
        super(callback, spec);
    }

    @Override
    @SuppressWarnings("NullAway") // The type argument is nullable, which NullAway does not follow.
    public @Nullable Object read() {
        return content();
    }

    @Override
    public void write(@Nullable Object value) {
        if (value == null) {
            clear();
        } else {
            setContent(FrozenElements.detach(value));
        }
    }
}
