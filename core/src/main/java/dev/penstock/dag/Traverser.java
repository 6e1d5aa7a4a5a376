package dev.penstock.dag;

import dev.penstock.function.ConsumerFn;
import dev.penstock.function.Fn;
import dev.penstock.function.PredicateFn;
import org.jspecify.annotations.Nullable;

/**
 * A sequence that is read once, by calling {@link #next} until it returns null. The other methods are lazy: each gives a
 * traverser that reads this one.
 */
@FunctionalInterface
public interface Traverser<T> {
    /** Returns the next item, or null if there is none. */
    @Nullable
    T next() throws Exception;

    /** The function's result for each item, without those that are null. */
    default <R> Traverser<R> map(Fn<? super T, ? extends @Nullable R> function) {
        return () -> {
            for (T item = next(); item != null; item = next()) {
                R result = function.apply(item);
                if (result != null) {
                    return result;
                }
            }
            return null;
        };
    }

    /** The items that pass a test. */
    default Traverser<T> filter(PredicateFn<? super T> test) {
        return () -> {
            T item = next();
            while (item != null && !test.test(item)) {
                item = next();
            }
            return item;
        };
    }

    /** The items of the function's result for each item. A null result has none. */
    default <R> Traverser<R> flatMap(Fn<? super T, ? extends @Nullable Traverser<? extends R>> function) {
        Traverser<Traverser<? extends R>> parts = map(function);
        return new Traverser<>() {
            private @Nullable Traverser<? extends R> part = Traversers.empty();

            @Override
            public @Nullable R next() throws Exception {
                for (; part != null; part = parts.next()) {
                    R item = part.next();
                    if (item != null) {
                        return item;
                    }
                }
                return null;
            }
        };
    }

    /** The items before the first that fails a test. */
    default Traverser<T> takeWhile(PredicateFn<? super T> test) {
        return new Traverser<>() {
            private boolean taking = true;

            @Override
            public @Nullable T next() throws Exception {
                T item = taking ? Traverser.this.next() : null;
                taking = item != null && test.test(item);
                return taking ? item : null;
            }
        };
    }

    /** The items from the first that fails a test on. */
    default Traverser<T> dropWhile(PredicateFn<? super T> test) {
        boolean[] dropping = {true};
        return filter(item -> {
            dropping[0] = dropping[0] && test.test(item);
            return !dropping[0];
        });
    }

    /** The same items, with an action run on each as it is read. */
    default Traverser<T> peek(ConsumerFn<? super T> action) {
        return map(item -> {
            action.accept(item);
            return item;
        });
    }

    /** These items, and then one more. */
    default Traverser<T> append(T item) {
        return Traversers.concat(this, Traversers.singleton(item));
    }

    /** One more item, and then these. */
    default Traverser<T> prepend(T item) {
        return Traversers.concat(Traversers.singleton(item), this);
    }
}
