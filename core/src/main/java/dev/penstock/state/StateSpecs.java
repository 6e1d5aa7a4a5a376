package dev.penstock.state;

import static java.util.Objects.requireNonNull;

import dev.penstock.aggregate.Aggregate;
import dev.penstock.internal.Millis;
import dev.penstock.state.StateSpec.Kind;
import java.time.Duration;

/**
 * Makes the specs that {@link KeyedContext#state} takes.
 *
 * <p>With a TTL, an element written by a callback at time {@code t} is gone for callbacks at {@code t + ttl} or later. That
 * is event time, or the wall clock in a stream without timestamps. Its memory is freed whether or not its key comes again.
 */
public final class StateSpecs {
    private StateSpecs() {}

    /** One value. */
    public static <T> StateSpec<ValueState<T>> value(String name) {
        return new StateSpec<>(name, Kind.VALUE, 0, null);
    }

    /** One value, which expires. */
    public static <T> StateSpec<ValueState<T>> value(String name, Duration ttl) {
        return expiring(value(name), ttl);
    }

    /** Elements in the order added. */
    public static <T> StateSpec<BagState<T>> bag(String name) {
        return new StateSpec<>(name, Kind.BAG, 0, null);
    }

    /** Elements in the order added, each of which expires. */
    public static <T> StateSpec<BagState<T>> bag(String name, Duration ttl) {
        return expiring(bag(name), ttl);
    }

    /** Distinct elements. */
    public static <T> StateSpec<SetState<T>> set(String name) {
        return new StateSpec<>(name, Kind.SET, 0, null);
    }

    /** Distinct elements, each of which expires. */
    public static <T> StateSpec<SetState<T>> set(String name, Duration ttl) {
        return expiring(set(name), ttl);
    }

    /** Values by key. */
    public static <K, V> StateSpec<MapState<K, V>> map(String name) {
        return new StateSpec<>(name, Kind.MAP, 0, null);
    }

    /** Values by key, each of which expires. */
    public static <K, V> StateSpec<MapState<K, V>> map(String name, Duration ttl) {
        return expiring(map(name), ttl);
    }

    /** Values sorted by a time. */
    public static <T> StateSpec<OrderedListState<T>> orderedList(String name) {
        return new StateSpec<>(name, Kind.ORDERED_LIST, 0, null);
    }

    /** Values sorted by a time. The TTL of each runs from when it was added, whatever its place in the list. */
    public static <T> StateSpec<OrderedListState<T>> orderedList(String name, Duration ttl) {
        return expiring(orderedList(name), ttl);
    }

    /** An aggregate of the elements added. */
    public static <T, R> StateSpec<CombiningState<T, R>> combining(String name, Aggregate<? super T, ?, R> aggregate) {
        return new StateSpec<>(name, Kind.COMBINING, 0, requireNonNull(aggregate));
    }

    /** An aggregate of the elements added, which expires as a whole when none has been added for the TTL. */
    public static <T, R> StateSpec<CombiningState<T, R>> combining(
            String name, Aggregate<? super T, ?, R> aggregate, Duration ttl) {
        return expiring(StateSpecs.<T, R>combining(name, aggregate), ttl);
    }

    private static <S extends State> StateSpec<S> expiring(StateSpec<S> spec, Duration ttl) {
        return new StateSpec<>(spec.name(), spec.kind(), Millis.positive("A TTL", ttl), spec.aggregate());
    }
}
