package dev.penstock.function;

import static java.util.Objects.requireNonNull;

import java.io.Serializable;
import java.util.Collections;
import java.util.Comparator;

/**
 * Internal: a comparator that can sum an item up in a number, so that a sort mostly compares numbers. An item of lower
 * rank comes first; of two with the same rank, only {@link #compare} can tell.
 */
public interface Ranked<T> extends Comparator<T>, Serializable {
    /** The item's rank. */
    long rank(T item) throws Exception;

    /** As {@link #compare}, for key functions that throw. */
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

    @Override
    default Comparator<T> reversed() {
        return new Comparators.Reversed<>(this);
    }

    @Override
    default Comparator<T> thenComparing(Comparator<? super T> next) {
        return new Comparators.Then<>(this, requireNonNull(next));
    }

    /** Any comparator in this form. One that reveals nothing gives all items the same rank. */
    static <T> Ranked<T> of(Comparator<T> order) {
        if (order instanceof Ranked<T> ranked) {
            return ranked;
        }
        if (order.equals(Collections.reverseOrder())) {
            return new Comparators.Reversed<>(new Comparators.Natural<>());
        }
        return order.equals(Comparator.naturalOrder()) ? new Comparators.Natural<>() : new Comparators.Opaque<>(order);
    }
}
