package dev.penstock.state;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * Handles the items of a key, with state and timers. All tasks of a stage call the same object, from several threads, so
 * keep what it remembers in {@link KeyedContext#state}. The callbacks of one key never overlap.
 */
@FunctionalInterface
public interface KeyedProcessor<K extends @Nullable Object, T, R> extends Serializable {
    /** Handles an item. In a windowed stage it is called once for each open window that holds the item. */
    void process(T item, KeyedContext<K, R> context) throws Exception;

    /** Handles a timer. A key's timers fire in the order of their times. */
    default void onTimer(long time, KeyedContext<K, R> context) throws Exception {}

    /** Handles a processing-time timer. By default it calls {@link #onTimer}. */
    default void onProcessingTimer(long time, KeyedContext<K, R> context) throws Exception {
        onTimer(time, context);
    }

    /** In a windowed stage, the last call for a key and window. Then their state and remaining timers are dropped. */
    default void onWindowEnd(KeyedContext<K, R> context) throws Exception {}
}
