package dev.penstock.engine.seeded;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** The directories of a {@link SimulatedDisk}, and the errors that a file system gives for a path. */
final class SimulatedTree {
    /** In order of creation, so that a power cut draws its choices in the same order on every run. */
    private final Map<Path, SimulatedDirectory> directories = new LinkedHashMap<>();

    boolean readOnly;

    /** Only the root and the working directory exist at first. */
    SimulatedTree() {
        for (Path path = absolute(Path.of("")); path != null; path = path.getParent()) {
            directories.put(path, new SimulatedDirectory());
        }
    }

    void powerCut(SplittableRandom random) {
        directories.values().forEach(directory -> directory.powerCut(random));
    }

    void createDirectories(Path directory) throws IOException {
        ensureDirectory(absolute(directory));
    }

    private void ensureDirectory(Path path) throws IOException {
        if (!directories.containsKey(path)) {
            if (path.getParent() != null) {
                ensureDirectory(path.getParent());
                requireVacant(path);
                requireWritable(path);
                parentOf(path).addSubdirectory(nameOf(path));
            }
            directories.put(path, new SimulatedDirectory());
        }
    }

    List<String> list(Path directory) throws IOException {
        SimulatedDirectory found = directories.get(absolute(directory));
        if (found == null && find(directory) != null) {
            throw new NotDirectoryException(directory.toString());
        }
        return found == null ? List.of() : found.names();
    }

    boolean exists(Path path) {
        return find(path) != null || directories.containsKey(absolute(path));
    }

    SimulatedFile add(Path file, SimulatedFile content) throws IOException {
        requireVacant(file);
        requireWritable(file);
        parentOf(file).add(nameOf(file), content);
        return content;
    }

    void rename(Path from, Path to) throws IOException {
        requireWritable(from);
        existing(from);
        if (!parentOf(from).equals(parentOf(to))) {
            throw new IllegalArgumentException("A rename must stay in its directory: " + from + " to " + to);
        }
        requireNoDirectory(to);
        parentOf(from).rename(nameOf(from), nameOf(to));
    }

    void delete(Path file) throws IOException {
        requireNoDirectory(file);
        if (find(file) != null) {
            requireWritable(file);
            parentOf(file).remove(nameOf(file));
        }
    }

    void sync(Path directory) throws IOException {
        directory(absolute(directory)).sync();
    }

    /** The total length of the files that have a name. */
    long usedBytes() {
        Set<SimulatedFile> files = new HashSet<>();
        directories.values().forEach(directory -> files.addAll(directory.files()));
        return files.stream().mapToLong(SimulatedFile::length).sum();
    }

    void requireWritable(Path path) throws IOException {
        if (readOnly) {
            throw new FileSystemException(path.toString(), null, "Read-only file system");
        }
    }

    private void requireVacant(Path path) throws IOException {
        if (exists(path)) {
            throw new FileAlreadyExistsException(path.toString());
        }
    }

    private void requireNoDirectory(Path path) throws IOException {
        if (directories.containsKey(absolute(path))) {
            throw new FileSystemException(path.toString(), null, "Is a directory");
        }
    }

    SimulatedFile existing(Path file) throws IOException {
        SimulatedFile content = find(file);
        if (content == null) {
            requireNoDirectory(file);
            throw new NoSuchFileException(file.toString());
        }
        return content;
    }

    @Nullable
    SimulatedFile find(Path file) {
        Path path = absolute(file);
        SimulatedDirectory parent = directories.get(path.getParent());
        return parent == null ? null : parent.find(nameOf(path));
    }

    private SimulatedDirectory parentOf(Path file) throws IOException {
        return directory(requireNonNull(absolute(file).getParent()));
    }

    private SimulatedDirectory directory(Path absolute) throws IOException {
        SimulatedDirectory directory = directories.get(absolute);
        if (directory == null) {
            throw new NoSuchFileException(absolute.toString());
        }
        return directory;
    }

    private static Path absolute(Path path) {
        return path.toAbsolutePath().normalize();
    }

    private static String nameOf(Path path) {
        return path.getFileName().toString();
    }
}
