package dev.penstock.engine.state;

import dev.penstock.state.ValueState;
import org.jspecify.annotations.Nullable;

final class ValueHandle extends Handle implements ValueState<Object> {
    ValueHandle(Callback callback, Column column) {
        super(callback, column);
    }

    @Override
    @SuppressWarnings("NullAway") // The type argument is nullable, which NullAway does not follow.
    public @Nullable Object read() {
        Object content = content();
        if (column.isBare() || content == null) {
            return content;
        }
        Single single = (Single) content;
        return single.hasVisible(now()) ? single.value : null;
    }

    @Override
    public void write(@Nullable Object value) {
        if (value == null) {
            clear();
        } else if (column.isBare()) {
            setContent(accept(value));
        } else {
            Object accepted = accept(value);
            ((Single) cell()).set(accepted, expiry());
        }
    }
}
