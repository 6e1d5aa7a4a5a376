package dev.penstock.aggregate;

import dev.penstock.function.Fn;
import dev.penstock.function.PredicateFn;
import dev.penstock.jit.Template;
import org.jspecify.annotations.Nullable;

/** Maps an item to itself if it passes a test, and to null otherwise. */
record Keeping<T>(PredicateFn<? super T> test) implements Fn<T, @Nullable T>, Template {
    @Override
    @SuppressWarnings("NullAway") // The result type is nullable, which NullAway does not read from a type argument.
    public @Nullable T apply(T item) throws Exception {
        return test.test(item) ? item : null;
    }
}
