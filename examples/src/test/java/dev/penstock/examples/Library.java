package dev.penstock.examples;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.module.ModuleDescriptor;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** One of the modules that programs are built against, as a compiled folder of the checkout. */
record Library(Path folder) {
    static List<Library> all() {
        return Stream.of(
                        "core",
                        "testkit",
                        "connectors/formats",
                        "connectors/kafka",
                        "connectors/jdbc",
                        "cluster",
                        "tset",
                        "mapreduce",
                        "dashboard",
                        "micrometer")
                .map(folder -> new Library(Path.of("..", folder)))
                .toList();
    }

    /** The source files of its packages. */
    List<Path> sources() {
        try (Stream<Path> files = Files.walk(folder.resolve("src/main/java/dev"))) {
            return files.filter(Files::isRegularFile).sorted().toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The name of the class in one of its source files. */
    String className(Path source) {
        String path = folder.resolve("src/main/java").relativize(source).toString();
        return path.substring(0, path.lastIndexOf('.'))
                .replace(source.getFileSystem().getSeparator(), ".");
    }

    /** Tells by a package's name whether every program can use it. An automatic module hides none. */
    Predicate<String> exports() throws IOException {
        Path descriptor = folder.resolve("target/classes/module-info.class");
        if (!Files.exists(descriptor)) {
            return name -> true;
        }
        return ModuleDescriptor.read(ByteBuffer.wrap(Files.readAllBytes(descriptor))).exports().stream()
                .filter(export -> !export.isQualified())
                .map(ModuleDescriptor.Exports::source)
                .toList()::contains;
    }
}
