package dev.penstock.io;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;

/** What tests need that write files and poll a reader of them. */
abstract class WatchedDirectory {
    @TempDir
    Path directory;

    final FakeContext context = new FakeContext();

    List<String> poll(SplitReader<String> reader) throws Exception {
        context.nowMillis += 100;
        return FakeContext.poll(reader);
    }

    Path path(String name) {
        return directory.resolve(name);
    }

    void append(String name, String text) throws IOException {
        Files.writeString(path(name), text, CREATE, APPEND);
    }
}
