package dev.penstock.io;

import static java.util.Objects.requireNonNull;

import dev.penstock.function.ConsumerFn;
import dev.penstock.function.Fn;
import dev.penstock.internal.ClusterModule;
import dev.penstock.io.built.ForEachSink;
import dev.penstock.io.built.SinkHooks;
import dev.penstock.io.memory.ClusterConnectors;
import dev.penstock.io.memory.LoggerSink;
import dev.penstock.io.memory.MemorySink;
import dev.penstock.job.ClientConfig;
import java.nio.file.Path;
import java.util.Map;

/** The built-in sinks. */
public final class Sinks {
    private Sinks() {}

    /** Prints each item to standard output, from one task: {@code 09:15:02.104 [INFO] [loggerSink#0] item}. */
    public static <T> Sink<T> logger() {
        return new LoggerSink<>();
    }

    /**
     * Writes each item's {@code toString()} as a line of UTF-8, exactly once, to part files in a directory. A part appears
     * when the checkpoint that closes it is durable, or the job completes. A directory that holds the output of another
     * run is refused.
     */
    public static <T> FileSink<T> files(Path directory) {
        return files(directory, Object::toString);
    }

    /** As {@link #files(Path)}, with the lines that {@code format} gives. */
    public static <T> FileSink<T> files(Path directory, OutputFormat<? super T> format) {
        return new FileSink<>(directory, requireNonNull(format, "format"));
    }

    /** Starts to build a sink. {@code create} makes the state of each task. */
    public static <S> SinkBuilder<S> builder(String name, Fn<ConnectorContext, ? extends S> create) {
        return new SinkBuilder<>(new SinkHooks<S>(
                requireNonNull(name, "name"),
                requireNonNull(create, "create"),
                null,
                null,
                null,
                /* mayBlock= */ true));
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

    /** Puts each entry into a map in another cluster, which may be a plain Hazelcast one. */
    public static <K, V> Sink<Map.Entry<K, V>> map(String name, ClientConfig cluster) {
        return ClusterModule.load(ClusterConnectors.class).mapSink(requireNonNull(name, "name"), cluster.copy());
    }

    /** Adds each item to a list in another cluster, which may be a plain Hazelcast one. */
    public static <T> Sink<T> list(String name, ClientConfig cluster) {
        return ClusterModule.load(ClusterConnectors.class).listSink(requireNonNull(name, "name"), cluster.copy());
    }

    /** Adds each item to the engine's list. */
    public static <T> Sink<T> list(String name) {
        return new MemorySink.ToList<>(requireNonNull(name, "name"));
    }
}
