package dev.penstock.io;

import static java.util.Objects.requireNonNull;

import dev.penstock.function.ConsumerFn;
import java.util.Map;

/** The built-in sinks. */
public final class Sinks {
    private Sinks() {}

    /** Prints each item to standard output, from one task: {@code 09:15:02.104 [INFO] [loggerSink#0] item}. */
    public static <T> Sink<T> logger() {
        return new LoggerSink<>();
    }

    /** Calls {@code action} for each item. It may block, and several tasks may call it at once. */
    public static <T> Sink<T> forEach(ConsumerFn<? super T> action) {
        return new ForEachSink<>(requireNonNull(action, "action"));
    }

    /** Discards the items. */
    public static <T> Sink<T> noop() {
        return new MemorySink.Noop<>();
    }

    /** Puts each entry into the engine's map. */
    public static <K, V> Sink<Map.Entry<K, V>> map(String name) {
        return new MemorySink.ToMap<>(requireNonNull(name, "name"));
    }

    /** Adds each item to the engine's list. */
    public static <T> Sink<T> list(String name) {
        return new MemorySink.ToList<>(requireNonNull(name, "name"));
    }
}
