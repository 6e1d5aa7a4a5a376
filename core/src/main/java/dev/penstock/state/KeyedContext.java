package dev.penstock.state;

import org.jspecify.annotations.Nullable;

/** What one callback of a {@link KeyedProcessor} can do. It throws {@link IllegalStateException} once that has returned. */
public interface KeyedContext<K extends @Nullable Object, R> {
    /** The key of the item or timer; null in an unkeyed stage. */
    K key();

    /**
     * The event time of the callback, which its output carries: that of the item or event-time timer, or {@code end - 1} at
     * the end of a window. For a processing-time timer it is that of the callback that last set one for the key, or the
     * watermark if that is later.
     *
     * @throws IllegalStateException if the stream has no timestamps
     */
    long timestamp();

    /** How far event time has come, or {@link Long#MIN_VALUE} before that is known. An item before it is late. */
    long watermark();

    /** The wall clock, which a test driver replaces. */
    long processingTime();

    /**
     * The window's first millisecond or, in a count window, the number of the key's items before it.
     *
     * @throws IllegalStateException if the stage has no windows
     */
    long windowStart();

    /** The first millisecond, or item number, after the window. A session's may still grow, and the end of input may cut a count window's short. */
    long windowEnd();

    /** A handle to one of the key's states. */
    <S extends State> S state(StateSpec<S> spec);

    /** Sends a result on, unless it is null. */
    void emit(@Nullable R result);

    /**
     * Has {@link KeyedProcessor#onTimer} called when the watermark reaches a time or the input ends; right after this
     * callback, if the watermark is there already. A key has at most one timer for each time.
     */
    void setTimer(long time);

    /** Deletes the key's timer for a time, if there is one. */
    void deleteTimer(long time);

    /** Has {@link KeyedProcessor#onProcessingTimer} called when the wall clock reaches a time, unless the input ends first. */
    void setProcessingTimer(long time);

    /** Deletes the key's processing-time timer for a time, if there is one. */
    void deleteProcessingTimer(long time);
}
