package dev.penstock.function;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.time.LocalDate;
import java.util.Comparator;

/**
 * Builds serializable comparators; the JDK's own factories take key functions that cannot travel to a cluster. These also
 * sort faster, since a sort can see their keys.
 */
public final class Comparators {
    private Comparators() {}

    /** Orders items by a comparable key. */
    public static <T, K extends Comparable<? super K>> Comparator<T> comparing(Fn<? super T, ? extends K> key) {
        return comparing(key, Comparator.<K>naturalOrder());
    }

    /** Orders items by a key, in the given order of keys. */
    public static <T, K> Comparator<T> comparing(Fn<? super T, ? extends K> key, Comparator<? super K> order) {
        return new ByKey<T, K>(key, Ranked.of(order));
    }

    /** Orders items by a {@code long} key. */
    public static <T> Comparator<T> comparingLong(ToLongFn<? super T> key) {
        return new ByLong<>(key);
    }

    /** Orders items by a {@code double} key. */
    public static <T> Comparator<T> comparingDouble(ToDoubleFn<? super T> key) {
        return new ByLong<>(item -> rankOf(key.applyAsDouble(item)));
    }

    /** A number that orders doubles as {@link Double#compare} does. */
    static long rankOf(double value) {
        long bits = Double.doubleToLongBits(value);
        return bits ^ ((bits >> 63) & Long.MAX_VALUE);
    }

    /** The first eight characters. One that does not fit a byte ranks, with all after it, as high as can be. */
    static long rankOf(String text) {
        long bytes = 0;
        int c = 0;
        for (int i = 0; i < Long.BYTES; i++) {
            c = c == 0xff ? c : i < text.length() ? Math.min(0xff, text.charAt(i)) : 0;
            bytes = (bytes << 8) | c;
        }
        return bytes ^ Long.MIN_VALUE;
    }

    record ByLong<T>(ToLongFn<? super T> key) implements Ranked<T> {
        @Override
        public long rank(T item) throws Exception {
            return key.applyAsLong(item);
        }

        @Override
        public int compareOrThrow(T a, T b) throws Exception {
            return Long.compare(key.applyAsLong(a), key.applyAsLong(b));
        }
    }

    record ByKey<T, K>(Fn<? super T, ? extends K> key, Ranked<? super K> order) implements Ranked<T> {
        @Override
        public long rank(T item) throws Exception {
            return order.rank(key.apply(item));
        }

        @Override
        public int compareOrThrow(T a, T b) throws Exception {
            return order.compareOrThrow(key.apply(a), key.apply(b));
        }
    }

    record Natural<T>() implements Ranked<T> {
        @Override
        public long rank(T item) {
            if (requireNonNull(item, "The key to sort by is null; use Comparator.nullsFirst") instanceof String text) {
                return rankOf(text);
            } else if (item instanceof Long || item instanceof Integer) {
                return ((Number) item).longValue();
            } else if (item instanceof Double number) {
                return rankOf(number);
            } else if (item instanceof Instant time) {
                return time.getEpochSecond();
            }
            return item instanceof LocalDate date ? date.toEpochDay() : 0;
        }

        @Override
        @SuppressWarnings("unchecked")
        public int compareOrThrow(T a, T b) {
            return ((Comparable<T>) a).compareTo(b);
        }
    }

    record Opaque<T>(Comparator<T> order) implements Ranked<T> {
        @Override
        public long rank(T item) {
            return 0;
        }

        @Override
        public int compareOrThrow(T a, T b) {
            return order.compare(a, b);
        }
    }

    record Reversed<T>(Ranked<T> order) implements Ranked<T> {
        @Override
        public long rank(T item) throws Exception {
            return ~order.rank(item);
        }

        @Override
        public int compareOrThrow(T a, T b) throws Exception {
            return order.compareOrThrow(b, a);
        }
    }

    record Then<T>(Ranked<T> first, Comparator<? super T> second) implements Ranked<T> {
        @Override
        public long rank(T item) throws Exception {
            return first.rank(item);
        }

        @Override
        public int compareOrThrow(T a, T b) throws Exception {
            int sign = first.compareOrThrow(a, b);
            return sign != 0 ? sign : second.compare(a, b);
        }
    }
}
