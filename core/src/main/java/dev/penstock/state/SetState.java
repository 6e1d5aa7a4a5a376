package dev.penstock.state;

/**
 * Distinct elements, which compare by content as keys do and must not change. No method but the iteration of {@link #read}
 * takes longer on a larger set. {@link #add} renews the TTL of an element that is there.
 */
public interface SetState<T> extends GroupingState<T, Iterable<T>> {
    /** Whether the set holds an element, evaluated at each read. */
    ReadableState<Boolean> contains(T element);

    /** Adds an element at once, unless it is there. The answer is whether it was added, and does not change. */
    ReadableState<Boolean> addIfAbsent(T element);

    /** Removes an element if it is there. */
    void remove(T element);

    @Override
    default SetState<T> readLater() {
        return this;
    }
}
