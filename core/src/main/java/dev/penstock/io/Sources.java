package dev.penstock.io;

import static java.util.Objects.requireNonNull;

import dev.penstock.function.LongFn;
import java.util.Arrays;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The built-in sources. */
public final class Sources {
    private Sources() {}

    /**
     * Reads the items in order, in one task, and skips nulls. A restored job iterates again and passes over what it has
     * read, so each iteration must give the same items.
     */
    public static <T> Source<T> items(Iterable<? extends T> items) {
        return new IterableSource.Items<>(requireNonNull(items, "items"));
    }

    /** Reads the items in order, in one task, and skips nulls. */
    @SafeVarargs
    @SuppressWarnings("varargs") // The array is only read.
    public static <T> Source<T> items(T... items) {
        return items(Arrays.asList(items));
    }

    /**
     * Reads {@code generator.apply(i)} for each {@code i} from 0 up to {@code count}, and skips nulls. With n tasks,
     * each takes every n-th index, ascending. The source is replayable if the generator is a pure function.
     */
    public static <T> Source<T> generate(long count, LongFn<? extends @Nullable T> generator) {
        if (count < 0) {
            throw new IllegalArgumentException("The count must not be negative, but is " + count);
        }
        return new GeneratorSource<>(count, requireNonNull(generator, "generator"));
    }

    /** Reads the entries of the engine's map. A map that changes meanwhile may give missing or repeated entries. */
    public static <K, V> Source<Map.Entry<K, V>> map(String name) {
        return new IterableSource.MapEntries<>(requireNonNull(name, "name"));
    }

    /** Reads the engine's list in order, as it is when reading starts. */
    public static <T> Source<T> list(String name) {
        return new IterableSource.ListItems<>(requireNonNull(name, "name"));
    }
}
