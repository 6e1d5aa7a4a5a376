package dev.penstock.engine.op.process;

import static java.util.Objects.requireNonNull;

import dev.penstock.aggregate.Aggregate;
import dev.penstock.state.CombiningState;
import dev.penstock.state.StateSpec;
import java.util.List;
import org.jspecify.annotations.Nullable;

final class CombiningHandle extends Handle implements CombiningState<Object, @Nullable Object> {
    private final Aggregate<Object, Object, ?> aggregate;

    @SuppressWarnings("unchecked")
    CombiningHandle(Callback callback, StateSpec<?> spec) {
        super(callback, spec);
        this.aggregate = (Aggregate<Object, Object, ?>) requireNonNull(spec.aggregate());
    }

    @Override
    public void add(Object element) {
        Object accumulator;
        try {
            accumulator = aggregate.accumulate(accumulator(), accept(element));
        } catch (Exception e) {
            throw unchecked(e);
        }
        requireNonNull(accumulator, "An aggregate returned null as its accumulator");
        Single single = (Single) cell();
        single.set(accumulator, expiry());
        single.uncombined = List.of();
    }

    @Override
    @SuppressWarnings("NullAway") // The type argument is nullable, which NullAway does not follow.
    public @Nullable Object read() {
        try {
            return aggregate.finish(accumulator());
        } catch (Exception e) {
            throw unchecked(e);
        }
    }

    private Object accumulator() throws Exception {
        if (!(content() instanceof Single single && single.hasVisible(now()))) {
            return aggregate.create();
        }
        while (!single.uncombined.isEmpty()) {
            single.value = aggregate.combine(requireNonNull(single.value), single.uncombined.remove(0));
        }
        return requireNonNull(single.value);
    }

    private RuntimeException unchecked(Exception cause) {
        return cause instanceof RuntimeException unchecked
                ? unchecked
                : new IllegalStateException(
                        "The aggregate of the state \"" + column.spec.name() + "\" threw " + cause, cause);
    }
}
