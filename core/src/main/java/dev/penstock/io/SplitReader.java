package dev.penstock.io;

import org.jspecify.annotations.Nullable;

/**
 * Reads one split. One task calls it, never from two threads at once.
 *
 * <p>No call should wait for input: while it does, the task sends no partial batch and takes no checkpoint. Return false
 * from {@link #hasNext} instead, and the task polls again after a pause that grows to 20 ms.
 */
public interface SplitReader<T> {
    /** Whether {@link #next} has an item now. It may be asked again before that item is taken. */
    boolean hasNext() throws Exception;

    /**
     * Returns the next item, or null to skip a record.
     *
     * @throws BadRecordException if this record cannot be read but the following ones can
     */
    @Nullable
    T next() throws Exception;

    /** Whether the split has ended. Asked after {@link #hasNext} returned false and {@link #isCaughtUp} true. */
    boolean isFinished();

    /** Whether the split has nothing more for now, rather than items that are on their way. Only then can it fall idle. */
    default boolean isCaughtUp() throws Exception {
        return true;
    }

    /** The {@link Split#position} from which a new reader would give exactly the items that this one has not. */
    Object position() throws Exception;

    /** Whether {@link #position} can be told now. While it cannot, the task reads on before it takes a checkpoint. */
    default boolean hasPosition() {
        return true;
    }

    /** The native timestamp of the last item, in epoch milliseconds. */
    default long timestamp() {
        throw new UnsupportedOperationException("This source has no native timestamps");
    }

    /** Where the last item came from, for error messages: {@code orders.csv line 1041}. Null if that is not known. */
    default @Nullable String location() {
        return null;
    }

    /** Whether to call {@link #committed}. If so, a finished reader stays open until its last position is committed. */
    default boolean needsCommits() {
        return false;
    }

    /** Tells the reader that a checkpoint holding this earlier {@link #position} is durable. */
    default void committed(Object position) throws Exception {}

    /** Releases what the reader holds. Called once, however the job ends. */
    default void close() throws Exception {}
}
