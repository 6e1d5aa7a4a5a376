package dev.penstock.aggregate;

import static java.util.Objects.requireNonNull;

import dev.penstock.function.BiFn;
import dev.penstock.jit.Template;
import org.jspecify.annotations.Nullable;

/** Reduces items pairwise. The accumulator is the value so far, or {@link Nothing#YET}. */
@SuppressWarnings("unchecked")
record Reducing<T>(
        String name,
        BiFn<? super T, ? super T, ? extends T> reducer,
        @Nullable T identity) implements Aggregate<T, Object, T>, Template {
    @Override
    public Object create() {
        return Nothing.YET;
    }

    @Override
    public Object accumulate(Object accumulator, T item) throws Exception {
        if (accumulator == Nothing.YET) {
            return item;
        }
        return requireNonNull(reducer.apply((T) accumulator, item), "The reducing function returned null");
    }

    @Override
    public Object combine(Object accumulator, Object later) throws Exception {
        return later == Nothing.YET ? accumulator : accumulate(accumulator, (T) later);
    }

    @Override
    public @Nullable T finish(Object accumulator) throws Exception {
        return accumulator == Nothing.YET ? identity : (T) accumulator;
    }
}
