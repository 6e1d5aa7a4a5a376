package dev.penstock.dag;

import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;

/** Makes traversers. Null elements are skipped, since a traverser's null is its end. */
public final class Traversers {
    private Traversers() {}

    /** No items. */
    public static <T> Traverser<T> empty() {
        return () -> null;
    }

    /** One item. */
    public static <T> Traverser<T> singleton(T item) {
        return traverseIterable(Collections.singleton(item));
    }

    /** The elements of an array, or the arguments. */
    @SafeVarargs
    @SuppressWarnings("varargs") // The array is only read.
    public static <T> Traverser<T> traverseArray(T... items) {
        return traverseIterable(Arrays.asList(items));
    }

    /** The elements of an iterable. */
    public static <T> Traverser<T> traverseIterable(Iterable<? extends T> items) {
        return traverseIterator(items.iterator());
    }

    /** The remaining elements of an iterator. */
    public static <T> Traverser<T> traverseIterator(Iterator<? extends T> items) {
        return () -> {
            while (items.hasNext()) {
                T item = items.next();
                if (item != null) {
                    return item;
                }
            }
            return null;
        };
    }

    /** The elements of a stream, which is closed after the last. */
    public static <T> Traverser<T> traverseStream(Stream<? extends T> stream) {
        return concat(traverseIterator(stream.iterator()), () -> {
            stream.close();
            return null;
        });
    }

    /** The items of one traverser, and then those of another. */
    public static <T> Traverser<T> concat(Traverser<? extends T> first, Traverser<? extends T> second) {
        return traverseIterable(List.<Traverser<? extends T>>of(first, second)).flatMap(part -> part);
    }
}
