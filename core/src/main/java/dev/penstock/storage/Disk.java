package dev.penstock.storage;

import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The file operations that checkpoints and file sinks rely on, with their durability made explicit. After a power cut a
 * file holds at least what was synced, and a directory at least the entries it had when it was synced.
 */
public interface Disk {
    /** The machine's own file system. */
    static Disk local() {
        return LocalDisk.INSTANCE;
    }

    /** Creates a directory and its missing parents, durably. */
    void createDirectories(Path directory) throws IOException;

    /** Creates a file, and fails if it exists. */
    Output create(Path file) throws IOException;

    /** As {@link #create}, for a file that only this user may read. The default suits a disk with no other users. */
    default Output createPrivate(Path file) throws IOException {
        return create(file);
    }

    /** Reads {@code length} bytes from {@code offset}, and fails with an {@link EOFException} if there are fewer. */
    byte[] read(Path file, long offset, int length) throws IOException;

    /** The length of a file in bytes. */
    long size(Path file) throws IOException;

    /** When a file was last written. */
    default long modifiedMillis(Path file) throws IOException {
        return Files.getLastModifiedTime(file).toMillis();
    }

    /** Cuts a file to {@code length} bytes and syncs it. */
    void truncate(Path file, long length) throws IOException;

    /** The names in a directory, sorted; none if it does not exist. */
    List<String> list(Path directory) throws IOException;

    /** Whether a file or directory exists. If that cannot be found out, it throws. */
    boolean exists(Path path) throws IOException;

    /** Renames a file within its directory, atomically, replacing any file of the new name. */
    void rename(Path from, Path to) throws IOException;

    /**
     * Gives a file a second name, and fails with a {@link FileAlreadyExistsException} if that is taken. NFS may also
     * fail so after it has made the link, when a reply is lost and the request is sent again.
     */
    void link(Path existing, Path link) throws IOException;

    /** Whether two names are those of one file, as after {@link #link}. */
    default boolean isSameFile(Path one, Path other) throws IOException {
        return Files.isSameFile(one, other);
    }

    /** Deletes a file if it exists. */
    void delete(Path file) throws IOException;

    /** Makes the creations, renames and deletions in a directory durable. */
    void syncDirectory(Path directory) throws IOException;

    /** Locks a file until the result is closed or the process ends. Returns null if it is locked already. */
    @Nullable
    Closeable tryLock(Path file) throws IOException;

    /** A file being written, with no buffer of its own. */
    interface Output extends Closeable {
        /** Appends all remaining bytes. */
        void write(ByteBuffer bytes) throws IOException;

        /** Makes the bytes written so far durable. */
        void sync() throws IOException;
    }
}
