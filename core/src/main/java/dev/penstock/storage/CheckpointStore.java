package dev.penstock.storage;

import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where the checkpoints of one job lie: named objects that are written whole and never changed. It asks for no rename,
 * append or sync, so that an object store can implement it as well as a {@link Disk}.
 *
 * <p>{@link #putIfAbsent} is the point of commit. Before its object appears, every put and delete that has returned, in
 * any process, is durable. Any thread may call a store, and an interrupt should end the call with an {@link IOException}.
 */
public interface CheckpointStore {
    /** The store in a directory of a disk. */
    static CheckpointStore on(Disk disk, Path directory) {
        return new DiskStore(disk, directory);
    }

    /** Stores an object in place of any of that name. A failure may leave a part of it. */
    void put(String name, Content content) throws IOException;

    /** As {@link #put}, for a file of this machine that will never change. Returns its size. */
    long putFile(String name, Path file) throws IOException;

    /**
     * Stores an object atomically and durably, unless the name is taken. Returns whether it did.
     *
     * @param draft a name that nobody else writes, under which the store may leave a copy for the caller to delete
     * @throws InDoubtException if the object may have been stored; after any other exception it was not
     */
    boolean putIfAbsent(String name, byte[] bytes, String draft) throws IOException;

    /** As {@link #putIfAbsent}, with the content of another object. On a disk this works even if that is full. */
    boolean copyIfAbsent(String from, String name) throws IOException;

    /**
     * Reads {@code length} bytes from {@code offset}.
     *
     * @throws NoSuchFileException if there is no such object
     * @throws EOFException if it has fewer bytes
     */
    byte[] read(String name, long offset, int length) throws IOException;

    /** A file of this machine with an object's content, for reading only. */
    Path localFile(String name) throws IOException;

    /** The names of all objects. */
    List<String> list() throws IOException;

    /** Whether there is an object of this name. */
    boolean exists(String name) throws IOException;

    /** The length of an object in bytes. */
    long size(String name) throws IOException;

    /** When an object was written. */
    long modifiedMillis(String name) throws IOException;

    /** Deletes an object if it exists. */
    void delete(String name) throws IOException;

    /**
     * Makes the store ready for writing, and keeps others out until the result is closed. Returns null if another has it.
     * A store without locks may admit everyone, since manifests fence.
     */
    @Nullable
    Closeable tryLock() throws IOException;

    /** The bytes of an object, which come in pieces. */
    interface Content {
        /** A good size for one read or write. */
        int PIECE_BYTES = 1 << 20;

        /** Hands over all pieces, in order. */
        void writeTo(Pieces out) throws IOException;

        /** The first {@code size} bytes of something that can be read in ranges. */
        static Content copyOf(Ranges source, long size) {
            return out -> {
                for (long offset = 0; offset < size; offset += PIECE_BYTES) {
                    out.write(ByteBuffer.wrap(source.read(offset, (int) Math.min(PIECE_BYTES, size - offset))));
                }
            };
        }
    }

    /** Takes the pieces of an object. */
    interface Pieces {
        /** Takes all remaining bytes, and does not keep the buffer. */
        void write(ByteBuffer piece) throws IOException;
    }

    /** Reads ranges of one file or object. */
    interface Ranges {
        /** Reads {@code length} bytes from {@code offset}. */
        byte[] read(long offset, int length) throws IOException;
    }

    /** A conditional write has failed in a way that leaves open whether it took effect. */
    final class InDoubtException extends IOException {
        /** Wraps the failure. */
        public InDoubtException(IOException cause) {
            super(cause);
        }

        /** The same words as the cause, which is what a user can act on. */
        @Override
        @SuppressWarnings("OverrideThrowableToString")
        public String toString() {
            return String.valueOf(getCause());
        }
    }
}
