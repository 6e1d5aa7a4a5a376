package dev.penstock.state;

import org.jspecify.annotations.Nullable;

/** One value, which reads as null while there is none. It may be changed in place, but only a write renews its TTL. */
public interface ValueState<T> extends ReadableState<@Nullable T>, State {
    /** Replaces the value. Null clears it. */
    void write(@Nullable T value);

    @Override
    default ValueState<T> readLater() {
        return this;
    }
}
