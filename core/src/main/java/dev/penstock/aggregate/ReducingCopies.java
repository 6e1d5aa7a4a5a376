package dev.penstock.aggregate;

import dev.penstock.codec.Copier;
import dev.penstock.jit.Template;
import org.jspecify.annotations.Nullable;

/**
 * Reduces with a user's function, which may add into its first argument. So the accumulator is never an object that anything
 * else holds: neither an item, which other stages see too, nor a slice that later windows need, nor an emitted result.
 */
record ReducingCopies<T>(Aggregate<T, Object, T> reducing, Copier copier) implements Aggregate<T, Object, T>, Template {
    @Override
    public String name() {
        return reducing.name();
    }

    @Override
    public Object create() throws Exception {
        return reducing.create();
    }

    @Override
    public Object accumulate(Object accumulator, T item) throws Exception {
        return reducing.accumulate(accumulator, accumulator == Nothing.YET ? copier.copy(item) : item);
    }

    @Override
    public Object combine(Object accumulator, Object later) throws Exception {
        return reducing.combine(accumulator, copier.copy(later));
    }

    @Override
    public @Nullable T finish(Object accumulator) throws Exception {
        T result = reducing.finish(accumulator);
        return result == null ? null : copier.copy(result);
    }
}
