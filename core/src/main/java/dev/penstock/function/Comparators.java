package dev.penstock.function;

import java.io.Serializable;
import java.util.Comparator;

/** Builds serializable comparators; the JDK's own factories take key functions that cannot travel to a cluster. */
public final class Comparators {
    private Comparators() {}

    /** Orders items by a comparable key. */
    public static <T, K extends Comparable<? super K>> Comparator<T> comparing(Fn<? super T, ? extends K> key) {
        return comparing(key, Comparator.<K>naturalOrder());
    }

    /** Orders items by a key, in the given order of keys. */
    public static <T, K> Comparator<T> comparing(Fn<? super T, ? extends K> key, Comparator<? super K> order) {
        return unchecked((a, b) -> order.compare(key.apply(a), key.apply(b)));
    }

    /** Orders items by a {@code long} key. */
    public static <T> Comparator<T> comparingLong(ToLongFn<? super T> key) {
        return unchecked((a, b) -> Long.compare(key.applyAsLong(a), key.applyAsLong(b)));
    }

    /** Orders items by a {@code double} key. */
    public static <T> Comparator<T> comparingDouble(ToDoubleFn<? super T> key) {
        return unchecked((a, b) -> Double.compare(key.applyAsDouble(a), key.applyAsDouble(b)));
    }

    private static <T> Comparator<T> unchecked(Comparison<T> comparison) {
        return comparison;
    }

    private interface Comparison<T> extends Comparator<T>, Serializable {
        int compareOrThrow(T a, T b) throws Exception;

        @Override
        default int compare(T a, T b) {
            try {
                return compareOrThrow(a, b);
            } catch (RuntimeException e) {
                throw e;
            } catch (Exception e) {
                throw new IllegalStateException("A comparator's key function threw " + e, e);
            }
        }
    }
}
