package dev.penstock.storage;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.Closeable;
import java.io.EOFException;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The machine's own file system. */
final class LocalDisk implements Disk {
    static final LocalDisk INSTANCE = new LocalDisk();

    /** The JDK stages each transfer in a direct buffer of the same size, which the thread then keeps. */
    private static final int MAX_TRANSFER_BYTES = 1 << 20;

    /** Closing any descriptor of a file drops the process's POSIX lock on it, so a locked file is never opened again. */
    private final Set<Path> locked = ConcurrentHashMap.newKeySet();

    private LocalDisk() {}

    @Override
    public void createDirectories(Path directory) throws IOException {
        Path parent = directory.toAbsolutePath().getParent();
        if (parent != null && FileKind.of(directory) != FileKind.DIRECTORY) {
            createDirectories(parent);
            Files.createDirectories(directory);
            try {
                syncDirectory(parent);
            } catch (IOException e) {
                // The next attempt would take the directory for durable.
                try (Closeable undo = () -> Files.delete(directory)) {
                    throw e;
                }
            }
        }
    }

    @Override
    public Output create(Path file) throws IOException {
        return output(FileChannel.open(file, CREATE_NEW, WRITE));
    }

    @Override
    public Output createPrivate(Path file) throws IOException {
        if (!file.getFileSystem().supportedFileAttributeViews().contains("posix")) {
            return create(file); // On Windows a file inherits its access from the user's own temporary directory.
        }
        return output(FileChannel.open(
                file,
                Set.of(CREATE_NEW, WRITE),
                PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------"))));
    }

    private static Output output(FileChannel channel) {
        return new Output() {
            @Override
            public void write(ByteBuffer bytes) throws IOException {
                while (bytes.hasRemaining()) {
                    bytes.position(bytes.position() + channel.write(nextTransfer(bytes)));
                }
            }

            @Override
            public void sync() throws IOException {
                channel.force(false);
            }

            @Override
            public void close() throws IOException {
                channel.close();
            }
        };
    }

    @Override
    public byte[] read(Path file, long offset, int length) throws IOException {
        byte[] bytes = new byte[length];
        ByteBuffer buffer = ByteBuffer.wrap(bytes);
        try (FileChannel channel = FileChannel.open(file, READ)) {
            while (buffer.hasRemaining()) {
                int count = channel.read(nextTransfer(buffer), offset + buffer.position());
                if (count < 0) {
                    throw new EOFException(file + " ends before byte " + (offset + length));
                }
                buffer.position(buffer.position() + count);
            }
        }
        return bytes;
    }

    private static ByteBuffer nextTransfer(ByteBuffer buffer) {
        return buffer.slice(buffer.position(), Math.min(buffer.remaining(), MAX_TRANSFER_BYTES));
    }

    @Override
    public long size(Path file) throws IOException {
        return Files.size(file);
    }

    @Override
    public void truncate(Path file, long length) throws IOException {
        try (FileChannel channel = FileChannel.open(file, WRITE)) {
            channel.truncate(length).force(true);
        }
    }

    @Override
    public List<String> list(Path directory) throws IOException {
        try (Stream<Path> entries = Files.list(directory)) {
            return entries.map(entry -> entry.getFileName().toString()).sorted().toList();
        } catch (NoSuchFileException e) {
            return List.of();
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
    }

    @Override
    public boolean exists(Path path) throws IOException {
        return FileKind.of(path) != FileKind.MISSING;
    }

    @Override
    public void rename(Path from, Path to) throws IOException {
        Files.move(from, to, StandardCopyOption.ATOMIC_MOVE);
    }

    @Override
    public void link(Path existing, Path link) throws IOException {
        Files.createLink(link, existing);
    }

    @Override
    public void delete(Path file) throws IOException {
        Files.deleteIfExists(file);
    }

    @Override
    public void syncDirectory(Path directory) throws IOException {
        if (File.separatorChar == '\\') {
            return; // Windows cannot open a directory as a channel.
        }
        IOException failure = failureToSync(directory);
        if (failure != null && !saysUnsupported(failure)) {
            throw failure;
        }
    }

    /**
     * Some file systems cannot sync a directory, and say so with EINVAL. Java passes on only its text, in the user's
     * language, so that is compared with the answer for a device that cannot be synced.
     */
    private static boolean saysUnsupported(IOException failure) throws IOException {
        IOException unsupported = failureToSync(Path.of("/dev/null"));
        return unsupported != null
                && failure.getMessage() != null
                && failure.getMessage().equals(unsupported.getMessage());
    }

    private static @Nullable IOException failureToSync(Path path) throws IOException {
        try (FileChannel channel = FileChannel.open(path, READ)) {
            try {
                channel.force(true);
                return null;
            } catch (IOException e) {
                return e;
            }
        }
    }

    @Override
    public @Nullable Closeable tryLock(Path file) throws IOException {
        Path real = file.toAbsolutePath().resolveSibling(".").toRealPath().resolve(file.getFileName());
        if (!locked.add(real)) {
            return null;
        }
        FileChannel channel = null;
        FileLock lock = null;
        try {
            channel = FileChannel.open(real, CREATE, WRITE);
            lock = channel.tryLock();
        } finally {
            if (lock == null) {
                unlock(real, channel);
            }
        }
        FileChannel holder = channel;
        return lock == null ? null : () -> unlock(real, holder);
    }

    private void unlock(Path file, @Nullable FileChannel channel) throws IOException {
        try (channel) {
            // Closing the channel releases its lock.
        } finally {
            locked.remove(file);
        }
    }
}
