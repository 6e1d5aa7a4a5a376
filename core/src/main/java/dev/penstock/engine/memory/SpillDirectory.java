package dev.penstock.engine.memory;

import static java.util.Objects.requireNonNull;

import dev.penstock.storage.Disk;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.UUID;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Where one engine's spill files lie, among those of other engines. While it has any it holds a lock on a file whose
 * name theirs start with, so whoever can take that lock knows that they were left by a crash.
 */
final class SpillDirectory {
    private static final String LOCK = ".lock";
    private static final int MAX_ATTEMPTS = 5;

    final Disk disk;
    final Path path;
    private final Supplier<UUID> randomIds;
    private @Nullable Closeable lock;
    private String owner = "";
    private int users;
    private long files;

    SpillDirectory(Disk disk, Path parent, Supplier<UUID> randomIds) {
        this.disk = disk;
        this.path = parent.resolve("penstock-spill-".concat(lettersAndDigits(System.getProperty("user.name", ""))));
        this.randomIds = randomIds;
    }

    private static String lettersAndDigits(String text) {
        char[] chars = text.toCharArray();
        for (int i = 0; i < chars.length; i++) {
            chars[i] = chars[i] < 0x80 && Character.isLetterOrDigit(chars[i]) ? chars[i] : '_';
        }
        return new String(chars);
    }

    /** Deletes the files of engines that have died. The directory exists only while there are files, so this is cheap. */
    void sweep() {
        try {
            if (disk.exists(path)) {
                for (String name : disk.list(path)) {
                    Closeable orphan = name.endsWith(LOCK) ? disk.tryLock(path.resolve(name)) : null;
                    if (orphan != null) {
                        deleteAll(name.substring(0, name.length() - LOCK.length()), orphan);
                    }
                }
            }
        } catch (IOException e) {
            // An engine that never spills must start all the same. One that does reports the directory then.
        }
    }

    /** Counts one more operator with files. */
    synchronized void enter() throws IOException {
        for (int attempt = 1; lock == null; attempt++) {
            owner = Long.toHexString(randomIds.get().getLeastSignificantBits() | Long.MIN_VALUE);
            try {
                disk.createDirectories(path);
                disk.createPrivate(path.resolve(owner + LOCK)).close();
                lock = disk.tryLock(path.resolve(owner + LOCK));
            } catch (NoSuchFileException e) {
                // Another engine has just removed the empty directory.
            } catch (IOException e) {
                // Such as the interrupt of a task that is being stopped, which no later call would tidy up after.
                try (Closeable tidy = () -> deleteAll(owner, () -> {})) {
                    throw e;
                }
            }
            if (lock == null && attempt == MAX_ATTEMPTS) {
                throw new IOException("No file can be locked there");
            }
        }
        users++;
    }

    /** A name that no file of any engine has had. For an operator that has entered. */
    synchronized Path newFile() {
        return path.resolve(owner + "-" + ++files);
    }

    /** Counts an operator out. The last one removes every trace. */
    synchronized void leave() throws IOException {
        if (--users == 0) {
            Closeable held = requireNonNull(lock);
            lock = null;
            deleteAll(owner, held);
        }
    }

    private void deleteAll(String formerOwner, Closeable ownersLock) throws IOException {
        try (ownersLock) {
            for (String name : disk.list(path)) {
                if (name.startsWith(formerOwner + "-")) {
                    disk.delete(path.resolve(name));
                }
            }
            disk.delete(path.resolve(formerOwner + LOCK));
        }
        try {
            disk.delete(path);
        } catch (IOException e) {
            // Another engine has files in it.
        }
    }

    /** The error for a file operation that failed. */
    UncheckedIOException failure(IOException cause) {
        return new UncheckedIOException(
                "Cannot spill to " + path + " (" + cause + "). Free space there, or name another directory with"
                        + " EngineConfig.setSpillDirectory.",
                cause);
    }
}
