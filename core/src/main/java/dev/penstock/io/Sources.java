package dev.penstock.io;

import static java.util.Objects.requireNonNull;

import dev.penstock.function.BiFn;
import dev.penstock.function.Fn;
import dev.penstock.function.LongFn;
import dev.penstock.internal.ClusterModule;
import dev.penstock.io.built.SourceHooks;
import dev.penstock.io.file.FileSelection;
import dev.penstock.io.memory.ClusterConnectors;
import dev.penstock.io.memory.GeneratorSource;
import dev.penstock.io.memory.IterableSource;
import dev.penstock.io.text.TextOptions;
import dev.penstock.job.ClientConfig;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The built-in sources. */
public final class Sources {
    private Sources() {}

    /**
     * Reads the items in order, in one task, and skips nulls. A restored job iterates again and passes over what it has
     * read, so each iteration must give the same items.
     */
    public static <T> Source<T> items(Iterable<? extends T> items) {
        return new IterableSource.Items<>(requireNonNull(items, "items"));
    }

    /** Reads the items in order, in one task, and skips nulls. */
    @SafeVarargs
    @SuppressWarnings("varargs") // The array is only read.
    public static <T> Source<T> items(T... items) {
        return items(Arrays.asList(items));
    }

    /**
     * Reads {@code generator.apply(i)} for each {@code i} from 0 up to {@code count}, and skips nulls. With n tasks,
     * each takes every n-th index, ascending. The source is replayable if the generator is a pure function.
     */
    public static <T> Source<T> generate(long count, LongFn<? extends @Nullable T> generator) {
        if (count < 0) {
            throw new IllegalArgumentException("The count must not be negative, but is " + count);
        }
        return new GeneratorSource<>(count, requireNonNull(generator, "generator"));
    }

    /**
     * Reads the lines of a file, a pipe, or the files directly in a directory. Lines end at LF or CR LF. Large files are
     * read by several tasks, and gzip is decompressed. In a directory, names that start with a dot are skipped: they
     * are hidden, or still being written. A path with no file to read fails the job.
     */
    public static FileSource<String> files(Path path) {
        return FileSource.lines(FileSelection.of(path, null));
    }

    /**
     * As {@link #files(Path)}, for the files whose path within {@code directory} matches a {@linkplain
     * java.nio.file.FileSystem#getPathMatcher glob}: {@code *.log}, or {@code **.log} to include subdirectories.
     */
    public static FileSource<String> files(Path directory, String glob) {
        return FileSource.lines(FileSelection.of(directory, requireNonNull(glob, "glob")));
    }

    /**
     * Reads the lines that a file, or the files directly in a directory, hold now and gain later; the oldest file first.
     * A line is read once it has its ending. Files are known by their identity in the file system, and followed
     * when they are renamed, copied and truncated, or compressed.
     */
    public static WatchSource watchFiles(Path path) {
        return new WatchSource(FileSelection.of(path, null), TextOptions.DEFAULT);
    }

    /** As {@link #watchFiles(Path)}, for the files that match a glob as in {@link #files(Path, String)}. */
    public static WatchSource watchFiles(Path directory, String glob) {
        return new WatchSource(FileSelection.of(directory, requireNonNull(glob, "glob")), TextOptions.DEFAULT);
    }

    /** Connects to a TCP server and reads lines until it closes the connection. A restore connects anew. */
    public static SocketSource socket(String host, int port) {
        return new SocketSource(host, port, TextOptions.DEFAULT);
    }

    /** Starts to build a source of one split, whose state {@code create} makes. */
    public static <S> SourceBuilder<S> builder(String name, Fn<ConnectorContext, ? extends S> create) {
        requireNonNull(create, "create");
        return builder(name, 1, (context, split) -> create.apply(context));
    }

    /** Starts to build a source of several splits. {@code create} makes the state of the split with that index. */
    public static <S> SourceBuilder<S> builder(
            String name, int splits, BiFn<ConnectorContext, Integer, ? extends S> create) {
        if (splits <= 0) {
            throw new IllegalArgumentException("The number of splits must be positive, but is " + splits);
        }
        return new SourceBuilder<>(new SourceHooks<S>(
                requireNonNull(name, "name"),
                splits,
                requireNonNull(create, "create"),
                null,
                null,
                /* mayBlock= */ true));
    }

    /** Reads the entries of the engine's map. A map that changes meanwhile may give missing or repeated entries. */
    public static <K, V> Source<Map.Entry<K, V>> map(String name) {
        return new IterableSource.MapEntries<>(requireNonNull(name, "name"));
    }

    /** Reads the entries of a map in another cluster, which may be a plain Hazelcast one. */
    public static <K, V> Source<Map.Entry<K, V>> map(String name, ClientConfig cluster) {
        return ClusterModule.load(ClusterConnectors.class).mapSource(requireNonNull(name, "name"), cluster.copy());
    }

    /** Reads a list in another cluster, which may be a plain Hazelcast one, in order. */
    public static <T> Source<T> list(String name, ClientConfig cluster) {
        return ClusterModule.load(ClusterConnectors.class).listSource(requireNonNull(name, "name"), cluster.copy());
    }

    /** Reads the engine's list in order, as it is when reading starts. */
    public static <T> Source<T> list(String name) {
        return new IterableSource.ListItems<>(requireNonNull(name, "name"));
    }
}
