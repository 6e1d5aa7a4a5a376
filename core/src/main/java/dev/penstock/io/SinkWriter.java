package dev.penstock.io;

/** Writes the items of one task. That task calls it, never from two threads at once. */
public interface SinkWriter<T> {
    /**
     * Writes or buffers one item.
     *
     * @throws BadRecordException if this item is rejected for good but the following ones can be written
     */
    void write(T item) throws Exception;

    /** Passes buffered items on. Called when input pauses, before each checkpoint and at the end of input. */
    default void flush() throws Exception {}

    /** Releases what the writer holds. Called once, however the job ends. */
    default void close() throws Exception {}
}
