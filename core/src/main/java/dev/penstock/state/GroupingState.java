package dev.penstock.state;

import org.jspecify.annotations.Nullable;

/**
 * State that is added to one element at a time and read as a whole.
 *
 * <p>Where that whole is an {@code Iterable} it is a snapshot: later changes do not show in it, and neither taking it nor
 * the next write copies the state. Emitting it, or putting it in state, copies it.
 */
public interface GroupingState<I, O extends @Nullable Object> extends ReadableState<O>, State {
    /** Adds an element. */
    void add(I element);

    /** Whether there are no elements, evaluated at each read. */
    ReadableState<Boolean> isEmpty();

    @Override
    default GroupingState<I, O> readLater() {
        return this;
    }
}
