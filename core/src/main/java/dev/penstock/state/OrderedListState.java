package dev.penstock.state;

/** Values sorted by a time, and those of one time in the order added. Changes take logarithmic time. */
public interface OrderedListState<T> extends GroupingState<TimestampedValue<T>, Iterable<TimestampedValue<T>>> {
    /** Adds a value at a time. */
    default void add(long timestamp, T value) {
        add(new TimestampedValue<>(timestamp, value));
    }

    /** A snapshot of the elements at {@code from} or later and before {@code to}. */
    Iterable<TimestampedValue<T>> readRange(long from, long to);

    /** Removes the elements at {@code from} or later and before {@code to}. */
    void clearRange(long from, long to);

    @Override
    default OrderedListState<T> readLater() {
        return this;
    }
}
