package dev.penstock.formats;

import dev.penstock.formats.json.JsonFormat;
import dev.penstock.formats.json.JsonInput;
import dev.penstock.formats.json.JsonOutput;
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

    /** Reads each line that is not blank with your own format, such as one of {@link Jackson2} or {@link Jackson3}. */
    public static <T> FileSource<T> source(Path path, ValueFormat<T> format) {
        return Sources.files(path).format(JsonInput.through(format));
    }

    /** Reads the files that match a glob, as {@link #source(Path, ValueFormat)} does. */
    public static <T> FileSource<T> source(Path directory, String glob, ValueFormat<T> format) {
        return Sources.files(directory, glob).format(JsonInput.through(format));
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

    /** Writes each item as a line with your own format. An item whose JSON has a line break is a bad record. */
    public static <T> FileSink<T> sink(Path path, ValueFormat<T> format) {
        return Sinks.files(path, new JsonOutput.Through<>(format));
    }

    /** Reads and writes single messages in UTF-8, such as the values of Kafka records. */
    public static <T> ValueFormat<T> format(Class<T> type) {
        return new JsonFormat<>(type);
    }
}
