package dev.penstock.mapreduce;

import dev.penstock.io.text.Utf8;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The files that a script may read: those within one directory, once links are followed. */
record ReadableDirectory(String root) implements Serializable {
    private static final long MAX_BYTES = 256 << 20;

    static ReadableDirectory of(Path directory) {
        if (!Files.isDirectory(directory)) {
            throw new IllegalArgumentException(directory + " is not a directory");
        }
        return new ReadableDirectory(directory.toAbsolutePath().toString());
    }

    String readText(List<@Nullable Object> arguments) throws IOException {
        Path file = resolve(arguments.isEmpty() ? null : arguments.get(0));
        if (!Files.isRegularFile(file) || Files.size(file) > MAX_BYTES) {
            throw new IOException(arguments.get(0) + " is not a file of up to 256 MiB");
        }
        return Utf8.read(file);
    }

    /** The paths of all files below a directory, in order, as {@link #readText} takes them. */
    List<String> listFiles(List<@Nullable Object> arguments) throws IOException {
        Path base = resolve("");
        Path start = resolve(arguments.isEmpty() ? "" : arguments.get(0));
        try (Stream<Path> files = Files.find(start, Integer.MAX_VALUE, (file, kind) -> kind.isRegularFile())) {
            return files.map(file -> base.relativize(file).toString()).sorted().toList();
        }
    }

    /** Checks the name first, so that an error does not tell which files exist elsewhere. */
    private Path resolve(@Nullable Object name) throws IOException {
        if (!(name instanceof String text)) {
            throw new IllegalArgumentException("A path must be a string, not " + name);
        }
        Path base = Path.of(root).toRealPath();
        Path path = base.resolve(text).normalize();
        if (!path.startsWith(base) || !path.toRealPath().startsWith(base)) {
            throw new IOException(text + " is outside " + root + ", the directory that the script may read");
        }
        return path.toRealPath();
    }
}
