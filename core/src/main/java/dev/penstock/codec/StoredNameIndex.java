package dev.penstock.codec;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.File;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.stream.Stream;

/** Internal: a step of the build, which writes the index that {@link StoredNames} reads for one module. */
public final class StoredNameIndex {
    private StoredNameIndex() {}

    /** Takes the folder of the module's classes, which the thread's context class loader must offer. */
    public static void main(String[] arguments) throws IOException, ClassNotFoundException {
        Path classes = Path.of(arguments[0]);
        Path index = classes.resolve(StoredNames.INDEX);
        for (Path outdated : filesUnder(Files.createDirectories(index))) {
            Files.delete(outdated);
        }
        for (Path file : filesUnder(classes)) {
            String path = classes.relativize(file).toString();
            if (path.endsWith(".class")
                    && Files.readString(file, ISO_8859_1).contains(StoredName.class.descriptorString())) {
                String name = path.substring(0, path.lastIndexOf('.')).replace(File.separatorChar, '.');
                add(Class.forName(name, false, Thread.currentThread().getContextClassLoader()), index);
            }
        }
    }

    private static void add(Class<?> type, Path index) throws IOException {
        StoredName name = type.getAnnotation(StoredName.class);
        if (name != null) {
            Path entry = index.resolve(name.value());
            try {
                Files.writeString(entry, type.getName(), StandardOpenOption.CREATE_NEW);
            } catch (FileAlreadyExistsException e) {
                throw new IllegalStateException(
                        type.getName() + " has the same stored name as " + Files.readString(entry), e);
            }
        }
    }

    private static List<Path> filesUnder(Path directory) throws IOException {
        try (Stream<Path> paths = Files.walk(directory)) {
            return paths.filter(Files::isRegularFile).toList();
        }
    }
}
