package dev.penstock.state;

import org.jspecify.annotations.Nullable;

/** Something that can be read from state. Unless its origin says otherwise, each read looks at the state anew. */
@FunctionalInterface
public interface ReadableState<T extends @Nullable Object> {
    /** The current answer. */
    T read();

    /** A hint that a read will follow. State is in memory, so it does nothing but return this object. */
    default ReadableState<T> readLater() {
        return this;
    }
}
