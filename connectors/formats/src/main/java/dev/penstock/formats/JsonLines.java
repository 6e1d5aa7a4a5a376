package dev.penstock.formats;

import dev.penstock.io.FileSink;
import dev.penstock.io.FileSource;
import dev.penstock.io.Sinks;
import dev.penstock.io.Sources;
import dev.penstock.io.ValueFormat;
import java.nio.file.Path;
import java.util.Map;

/** Reads and writes JSON Lines: one JSON value on each line, or in each message. */
public final class JsonLines {
    private JsonLines() {}

    /** Reads a file, a pipe or a directory's files. Keys match fields whatever their case, spaces or underscores. */
    public static <T> FileSource<T> source(Path path, Class<T> type) {
        return Sources.files(path).format(new JsonInput<>(new JsonFormat<>(type)));
    }

    /** Reads the files that match a glob, as {@link #source(Path, Class)} does. */
    public static <T> FileSource<T> source(Path directory, String glob, Class<T> type) {
        return Sources.files(directory, glob).format(new JsonInput<>(new JsonFormat<>(type)));
    }

    /** Reads each object as a map that keeps the order of its keys. */
    @SuppressWarnings("unchecked")
    public static FileSource<Map<String, Object>> rows(Path path) {
        return source(path, (Class<Map<String, Object>>) (Class<?>) Map.class);
    }

    /** Writes each item as a line of JSON. A map entry becomes an object with {@code key} and {@code value}. */
    public static <T> FileSink<T> sink(Path path) {
        return Sinks.files(path, new JsonOutput(new JsonFormat<>(Object.class)));
    }

    /** Reads and writes single messages in UTF-8, such as the values of Kafka records. */
    public static <T> ValueFormat<T> format(Class<T> type) {
        return new JsonFormat<>(type);
    }
}
