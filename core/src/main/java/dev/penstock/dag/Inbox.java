package dev.penstock.dag;

import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

/** Items from one inbound edge, in order. It is valid only during the call that it was passed to. */
public interface Inbox {
    /** The number of items left. */
    int size();

    /** Whether no item is left. */
    default boolean isEmpty() {
        return size() == 0;
    }

    /** Returns the first item and leaves it in the inbox; null if there is none. */
    @Nullable
    Object peek();

    /** Takes the first item; null if there is none. */
    @Nullable
    Object poll();

    /** Drops the first item. */
    default void remove() {
        if (poll() == null) {
            throw new NoSuchElementException("The inbox is empty");
        }
    }

    /** The event time of the item that was last peeked at or taken; {@link Long#MIN_VALUE} if it has none. */
    long timestamp();
}
