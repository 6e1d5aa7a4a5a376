package dev.penstock.engine.op.process;

import dev.penstock.state.StateSpec;
import dev.penstock.state.ValueState;
import org.jspecify.annotations.Nullable;

final class ExpiringValueHandle extends Handle implements ValueState<Object> {
    ExpiringValueHandle(Callback callback, StateSpec<?> spec) {
        super(callback, spec);
    }

    @Override
    @SuppressWarnings("NullAway") // The type argument is nullable, which NullAway does not follow.
    public @Nullable Object read() {
        return content() instanceof Single single && single.hasVisible(now()) ? single.value : null;
    }

    @Override
    public void write(@Nullable Object value) {
        if (value == null) {
            clear();
        } else {
            Object accepted = accept(value);
            ((Single) cell()).set(accepted, expiry());
        }
    }
}
