package dev.penstock.io.file;

import static java.util.Objects.requireNonNull;

import dev.penstock.storage.FileKind;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The files that a source reads: one file, or those of a directory. A file's name is its path within that directory.
 *
 * @param path absolute; a string, since a {@link Path} cannot be serialized
 */
public record FileSelection(String path, @Nullable String glob) implements Serializable {
    public static FileSelection of(Path path, @Nullable String glob) {
        if (glob != null) {
            path.getFileSystem().getPathMatcher("glob:" + glob); // Refuses bad syntax while the caller is on the stack.
        }
        return new FileSelection(path.toFile().getAbsolutePath(), glob);
    }

    public Path root() {
        return Path.of(path);
    }

    /** The directory that names are relative to. */
    public Path directory() {
        return FileKind.ofUnchecked(root()) == FileKind.DIRECTORY ? root() : requireNonNull(root().getParent());
    }

    /** Whether the path names a pipe or a device, which can be read only once. */
    public boolean isPipe() {
        return FileKind.ofUnchecked(root()) == FileKind.OTHER;
    }

    public void requireExists() throws IOException {
        FileKind kind = FileKind.of(root());
        if (kind == FileKind.MISSING) {
            throw new NoSuchFileException(path, null, "no such file or directory");
        }
        if (glob != null && kind != FileKind.DIRECTORY) {
            throw new IOException(path + " is not a directory, so the glob " + glob + " cannot apply to it");
        }
    }

    /** The names of the selected files, sorted. In a directory, names that start with a dot are never selected. */
    public List<String> names() throws IOException {
        Path root = root();
        if (FileKind.of(root) != FileKind.DIRECTORY) {
            return List.of(root.getFileName().toString());
        }
        List<String> names = new ArrayList<>();
        collect(root, glob == null ? null : root.getFileSystem().getPathMatcher("glob:" + glob), depth(), names);
        Collections.sort(names);
        return names;
    }

    /** How many levels of subdirectories the glob can reach. */
    private int depth() {
        if (glob == null) {
            return 0;
        }
        return glob.contains("**")
                ? Integer.MAX_VALUE
                : glob.length() - glob.replace("/", "").length();
    }

    private void collect(Path directory, @Nullable PathMatcher matcher, int depth, List<String> names)
            throws IOException {
        Path root = root();
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(directory)) {
            for (Path entry : entries) {
                if (entry.getFileName().toString().startsWith(".")) {
                    continue;
                }
                Path name = entry.subpath(root.getNameCount(), entry.getNameCount());
                try {
                    if (depth > 0 && isFolderToSearch(entry)) {
                        collect(entry, matcher, depth - 1, names);
                    } else if ((matcher == null || matcher.matches(name))
                            && Files.readAttributes(entry, BasicFileAttributes.class)
                                    .isRegularFile()) {
                        names.add(name.toString());
                    }
                } catch (NoSuchFileException e) {
                    // It was removed since it was listed, or is a link to nothing. Any other failure may hide a file.
                }
            }
        }
    }

    /** As in a shell, a glob follows links to folders unless it has no limit of depth, where they could form a loop. */
    private boolean isFolderToSearch(Path entry) throws IOException {
        LinkOption[] links =
                depth() == Integer.MAX_VALUE ? new LinkOption[] {LinkOption.NOFOLLOW_LINKS} : new LinkOption[0];
        return Files.readAttributes(entry, BasicFileAttributes.class, links).isDirectory();
    }
}
