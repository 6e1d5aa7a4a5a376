package dev.penstock.aggregate;

import static java.util.Objects.requireNonNull;

import dev.penstock.codec.Copier;
import dev.penstock.function.BiFn;
import dev.penstock.function.Fn;
import dev.penstock.function.PredicateFn;
import dev.penstock.function.SupplierFn;
import dev.penstock.function.ToDoubleFn;
import dev.penstock.function.ToLongFn;
import dev.penstock.function.TriFn;
import java.math.BigDecimal;
import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collector;

/** The usual aggregates. Their results never share a mutable part with their accumulators. */
public final class Aggregates {
    private Aggregates() {}

    /** Counts the items. */
    public static <T> Aggregate<T, ?, Long> counting() {
        return new Counting<>();
    }

    /** Sums longs, and fails if the sum does not fit one. */
    public static <T> Aggregate<T, ?, Long> summingLong(ToLongFn<? super T> value) {
        return new SummingLong<>(requireNonNull(value));
    }

    /** Sums doubles. Rounding depends on the order in which they arrive. */
    public static <T> Aggregate<T, ?, Double> summingDouble(ToDoubleFn<? super T> value) {
        return new SummingDouble<>(requireNonNull(value));
    }

    /** Sums decimals exactly, skipping nulls. */
    public static <T> Aggregate<T, ?, BigDecimal> summingBigDecimal(Fn<? super T, BigDecimal> value) {
        return mapping(value, new Reducing<BigDecimal>("summingBigDecimal", BigDecimal::add, BigDecimal.ZERO));
    }

    /** The mean of longs; NaN for no items. */
    public static <T> Aggregate<T, ?, Double> averagingLong(ToLongFn<? super T> value) {
        return new Averaging<T>("averagingLong", new SummingLong<>(requireNonNull(value)), Total.OF_LONGS);
    }

    /** The mean of doubles; NaN for no items. */
    public static <T> Aggregate<T, ?, Double> averagingDouble(ToDoubleFn<? super T> value) {
        return new Averaging<T>("averagingDouble", new SummingDouble<>(requireNonNull(value)), Total.OF_DOUBLES);
    }

    /** The least item; no result for no items. */
    public static <T> Aggregate<T, ?, T> minBy(Comparator<? super T> order) {
        return new Reducing<T>("minBy", new Greater<T>(Collections.reverseOrder(requireNonNull(order))), null);
    }

    /** The greatest item; no result for no items. */
    public static <T> Aggregate<T, ?, T> maxBy(Comparator<? super T> order) {
        return new Reducing<T>("maxBy", new Greater<T>(requireNonNull(order)), null);
    }

    /** The {@code n} greatest items, greatest first. */
    public static <T> Aggregate<T, ?, List<T>> topN(int n, Comparator<? super T> order) {
        return top("topN", n, requireNonNull(order));
    }

    /** The {@code n} least items, least first. */
    public static <T> Aggregate<T, ?, List<T>> bottomN(int n, Comparator<? super T> order) {
        return top("bottomN", n, Collections.reverseOrder(requireNonNull(order)));
    }

    private static <T> Aggregate<T, ?, List<T>> top(String name, int n, Comparator<? super T> order) {
        if (n < 1) {
            throw new IllegalArgumentException(name + " needs an n of at least 1, not " + n);
        }
        String fullName = name + "(" + n + ")";
        return n <= FewTop.MAX_N ? new FewTop<>(fullName, n, order) : new Top<>(fullName, n, order);
    }

    /** All items; those of one split in the order read. */
    public static <T> Aggregate<T, ?, List<T>> toList() {
        return new Mutating<T, List<T>, List<T>>(
                "toList", ArrayList::new, List::add, List::addAll, ArrayList::new, null);
    }

    /** The distinct items, compared as keys are. */
    @SuppressWarnings("unchecked")
    public static <T> Aggregate<T, ?, Set<T>> toSet() {
        return new Distinct<T, Set<T>>("toSet", item -> item, items -> (Set<T>) items.toSet());
    }

    /** The exact number of distinct items, compared as keys are. */
    public static <T> Aggregate<T, ?, Long> countingDistinct() {
        return countingDistinct(item -> item);
    }

    /** The exact number of distinct values that a function gives, skipping nulls. */
    public static <T> Aggregate<T, ?, Long> countingDistinct(Fn<? super T, ?> value) {
        return new Distinct<T, Long>("countingDistinct", requireNonNull(value), DistinctItems::size);
    }

    /** A map of a value by a key for each item. Two items with one key fail the job. */
    public static <T, K, V> Aggregate<T, ?, Map<K, V>> toMap(
            Fn<? super T, ? extends K> key, Fn<? super T, ? extends V> value) {
        BiFn<V, V, V> refuse = (a, b) -> {
            throw new IllegalStateException("toMap found two values for one key, " + a + " and " + b
                    + "; give it a merge function, or use groupingBy");
        };
        return groupingBy(key, Aggregates.<T, V, V>mapping(value, new Reducing<V>("reducing", refuse, null)));
    }

    /** A map of a value by a key for each item, where {@code merge} reduces the values of one key. */
    public static <T, K, V> Aggregate<T, ?, Map<K, V>> toMap(
            Fn<? super T, ? extends K> key,
            Fn<? super T, ? extends V> value,
            BiFn<? super V, ? super V, ? extends V> merge) {
        return groupingBy(key, Aggregates.<T, V, V>mapping(value, reducing(merge)));
    }

    /** A map of the items by their key. */
    public static <T, K> Aggregate<T, ?, Map<K, List<T>>> groupingBy(Fn<? super T, ? extends K> key) {
        return groupingBy(key, Aggregates.<T>toList());
    }

    /** A map of another aggregate's result for each key. */
    public static <T, K, R> Aggregate<T, ?, Map<K, R>> groupingBy(
            Fn<? super T, ? extends K> key, Aggregate<? super T, ?, R> downstream) {
        return new Grouping<>(requireNonNull(key), requireNonNull(downstream));
    }

    /**
     * Reduces items with an associative function; no result for no items. The function may add into its first argument and
     * return that, since items that can change are copied first.
     */
    public static <T> Aggregate<T, ?, T> reducing(BiFn<? super T, ? super T, ? extends T> reducer) {
        return new ReducingCopies<>(new Reducing<T>("reducing", requireNonNull(reducer), null), new Copier());
    }

    /** As {@link #reducing(BiFn)}, but gives {@code identity} for no items. */
    public static <T> Aggregate<T, ?, T> reducing(T identity, BiFn<? super T, ? super T, ? extends T> reducer) {
        return new ReducingCopies<>(
                new Reducing<T>("reducing", requireNonNull(reducer), requireNonNull(identity)), new Copier());
    }

    /** Aggregates what a function makes of each item, skipping nulls. */
    public static <T, U, R> Aggregate<T, ?, R> mapping(
            Fn<? super T, ? extends U> mapper, Aggregate<? super U, ?, R> downstream) {
        return new Mapping<>(requireNonNull(mapper), requireNonNull(downstream));
    }

    /** An adapter is not flat, so tables store its accumulators in another form than those of the flat aggregate within. */
    static String nameWhenAdapted(Aggregate<?, ?, ?> inner) {
        return inner instanceof FlatAggregate ? inner.name() + ", adapted" : inner.name();
    }

    /** Aggregates the items that pass a test. */
    public static <T, R> Aggregate<T, ?, R> filtering(
            PredicateFn<? super T> test, Aggregate<? super T, ?, R> downstream) {
        return Aggregates.<T, T, R>mapping(new Keeping<T>(requireNonNull(test)), downstream);
    }

    /** Runs two aggregates in one pass, and gives their results as an entry. */
    public static <T, X, Y> Aggregate<T, ?, Map.Entry<X, Y>> allOf(
            Aggregate<? super T, ?, X> first, Aggregate<? super T, ?, Y> second) {
        return allOf(first, second, AbstractMap.SimpleImmutableEntry<X, Y>::new);
    }

    /** Runs two aggregates in one pass, and joins their results. */
    public static <T, X, Y, R> Aggregate<T, ?, R> allOf(
            Aggregate<? super T, ?, X> first,
            Aggregate<? super T, ?, Y> second,
            BiFn<? super X, ? super Y, ? extends R> finish) {
        if (first instanceof FlatAggregate && second instanceof FlatAggregate) {
            return new BothFlat<T, X, Y, R>(flat(first), flat(second), requireNonNull(finish));
        }
        return new Both<>(requireNonNull(first), requireNonNull(second), requireNonNull(finish));
    }

    @SuppressWarnings("unchecked")
    private static <T, R> FlatAggregate<T, R> flat(Aggregate<T, ?, R> aggregate) {
        return (FlatAggregate<T, R>) aggregate;
    }

    /** Runs three aggregates in one pass, and joins their results. Nest calls for more. */
    public static <T, X, Y, Z, R> Aggregate<T, ?, R> allOf(
            Aggregate<? super T, ?, X> first,
            Aggregate<? super T, ?, Y> second,
            Aggregate<? super T, ?, Z> third,
            TriFn<? super X, ? super Y, ? super Z, ? extends R> finish) {
        return allOf(
                Aggregates.<T, X, Y>allOf(first, second),
                third,
                (xy, z) -> finish.apply(xy.getKey(), xy.getValue(), z));
    }

    /**
     * Adapts a JDK collector. In windows, rolling aggregates, jobs with checkpoints and jobs on several members it keeps
     * every item until the result is due, so prefer the other aggregates there.
     */
    public static <T, C, R> Aggregate<T, ?, R> from(Collector<? super T, C, R> collector) {
        requireNonNull(collector);
        return fromSupplier(() -> collector);
    }

    /** As {@link #from(Collector)}, in a form that can be serialized, which the JDK's collectors cannot. */
    public static <T, C, R> Aggregate<T, ?, R> fromSupplier(SupplierFn<Collector<? super T, C, R>> collector) {
        return new Collecting<>(requireNonNull(collector));
    }
}
