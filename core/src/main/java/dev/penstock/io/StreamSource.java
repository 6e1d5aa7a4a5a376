package dev.penstock.io;

/** Input that may go on for ever. All of its splits are open at once. */
public non-sealed interface StreamSource<T> extends SplitSource<T> {
    /** Whether the readers implement {@link SplitReader#timestamp}. */
    default boolean hasNativeTimestamps() {
        return false;
    }
}
