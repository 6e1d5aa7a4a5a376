package dev.penstock.storage;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;

/**
 * Internal: what a path names. Ask this in place of {@code Files.exists}, {@code isDirectory} and {@code isRegularFile},
 * which answer "no" when the file system has not answered at all.
 */
public enum FileKind {
    MISSING,
    REGULAR_FILE,
    DIRECTORY,
    /** A pipe, a device, or a link that was not followed. */
    OTHER;

    /** Looks at a path, and throws if that fails for any reason other than that nothing is there. */
    public static FileKind of(Path path, LinkOption... options) throws IOException {
        try {
            BasicFileAttributes found = Files.readAttributes(path, BasicFileAttributes.class, options);
            return found.isRegularFile() ? REGULAR_FILE : found.isDirectory() ? DIRECTORY : OTHER;
        } catch (NoSuchFileException e) {
            return MISSING;
        } catch (FileSystemException e) {
            // "Not a directory" has no exception of its own.
            if (path.getParent() != null && of(path.getParent()) != DIRECTORY) {
                return MISSING;
            }
            throw e;
        }
    }

    /** As {@link #of}, for a caller that cannot throw an {@link IOException}. */
    public static FileKind ofUnchecked(Path path) {
        try {
            return of(path);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
