package dev.penstock.engine.seeded;

import dev.penstock.storage.Disk;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * A disk in memory that fails as real ones do, with every choice drawn from a seed. It keeps no more promises than {@link
 * Disk} makes, so code that omits a sync loses data here. Thread-safe.
 *
 * <p>The mutating operations are {@code createDirectories}, {@code create}, {@code write}, {@code sync}, {@code truncate},
 * {@code rename}, {@code link}, {@code delete}, {@code syncDirectory} and {@code tryLock}.
 */
public final class SimulatedDisk implements Disk {
    /** The process has died. It is an error, so that code which handles exceptions cannot tidy up. */
    public static final class Crash extends Error {
        private Crash() {
            super("Simulated crash", null, true, false);
        }
    }

    private final SplittableRandom random;

    private final SimulatedTree tree = new SimulatedTree();
    private final Set<SimulatedFile> locked = new HashSet<>();

    /** Counts the processes that have died. An output or lock belongs to one. */
    private int process;

    private int operationsUntilCrash;
    private boolean crashed;
    private long capacityBytes = Long.MAX_VALUE;

    /** An empty disk, on which only the root and the working directory exist. */
    public SimulatedDisk(long seed) {
        random = new SplittableRandom(seed);
    }

    /**
     * Ends the process and loses power. What was synced stays. Each other creation, rename, link and deletion stays or
     * not, and each file's unsynced tail stays, vanishes, is cut short or holds garbage.
     */
    public synchronized void powerCut() {
        kill();
        tree.powerCut(random);
    }

    /** Ends the process: locks are released and open outputs fail. All that was written stays, and is no more synced. */
    public synchronized void kill() {
        process++;
        locked.clear();
        operationsUntilCrash = 0;
        crashed = false;
    }

    /**
     * Makes the {@code operations}-th mutating operation from now, and all later ones, throw {@link Crash}, until {@link
     * #powerCut} or {@link #kill}. The first to throw has no effect, except that a write may store some or all of its bytes.
     */
    public synchronized void crashAfter(int operations) {
        if (operations < 1) {
            throw new IllegalArgumentException("The next operation is number 1, so " + operations + " cannot crash");
        }
        operationsUntilCrash = operations;
    }

    /** Limits the total length of the files that have a name. A write that exceeds it stores what fits, then fails. */
    public synchronized void setCapacity(long bytes) {
        capacityBytes = bytes;
    }

    /** Makes everything that would change a file or a directory fail, or work again. */
    public synchronized void setReadOnly(boolean readOnly) {
        tree.readOnly = readOnly;
    }

    /** Changes one byte of a file, for good. */
    public synchronized void corrupt(Path file, long offset) throws IOException {
        tree.existing(file).flip(offset, random.nextInt(1, 256));
    }

    @Override
    public synchronized void createDirectories(Path directory) throws IOException {
        countOperation();
        tree.createDirectories(directory);
    }

    @Override
    public synchronized Output create(Path file) throws IOException {
        countOperation();
        return new OpenFile(file, tree.add(file, new SimulatedFile()));
    }

    @Override
    public synchronized byte[] read(Path file, long offset, int length) throws IOException {
        SimulatedFile content = tree.existing(file);
        if (length > 0 && offset > content.length() - length) {
            throw new EOFException(file + " ends before byte " + (offset + length));
        }
        return content.read(offset, length);
    }

    @Override
    public synchronized long size(Path file) throws IOException {
        return tree.existing(file).length();
    }

    @Override
    public long modifiedMillis(Path file) {
        return 0; // This disk has no clock.
    }

    @Override
    public synchronized void truncate(Path file, long length) throws IOException {
        countOperation();
        tree.requireWritable(file);
        tree.existing(file).truncate(length);
    }

    @Override
    public synchronized List<String> list(Path directory) throws IOException {
        return tree.list(directory);
    }

    @Override
    public synchronized boolean exists(Path path) {
        return tree.exists(path);
    }

    @Override
    public synchronized void rename(Path from, Path to) throws IOException {
        countOperation();
        tree.rename(from, to);
    }

    @Override
    public synchronized void link(Path existing, Path link) throws IOException {
        countOperation();
        tree.add(link, tree.existing(existing));
    }

    @Override
    public synchronized boolean isSameFile(Path one, Path other) throws IOException {
        return tree.existing(one).equals(tree.existing(other));
    }

    @Override
    public synchronized void delete(Path file) throws IOException {
        countOperation();
        tree.delete(file);
    }

    @Override
    public synchronized void syncDirectory(Path directory) throws IOException {
        countOperation();
        tree.sync(directory);
    }

    @Override
    public synchronized @Nullable Closeable tryLock(Path file) throws IOException {
        countOperation();
        tree.requireWritable(file);
        SimulatedFile found = tree.find(file);
        SimulatedFile content = found != null ? found : tree.add(file, new SimulatedFile());
        return locked.add(content) ? new Lock(content) : null;
    }

    private void countOperation() {
        crashed |= operationsUntilCrash > 0 && --operationsUntilCrash == 0;
        if (crashed) {
            throw new Crash();
        }
    }

    private long freeBytes() {
        return capacityBytes == Long.MAX_VALUE ? capacityBytes : Math.max(0, capacityBytes - tree.usedBytes());
    }

    private final class OpenFile implements Output {
        private final int owner = process;
        private final Path path;
        private final SimulatedFile content;
        private boolean closed;

        OpenFile(Path path, SimulatedFile content) {
            this.path = path;
            this.content = content;
        }

        @Override
        public void write(ByteBuffer bytes) throws IOException {
            synchronized (SimulatedDisk.this) {
                requireOpen();
                int fitting = (int) Math.min(bytes.remaining(), freeBytes());
                if (operationsUntilCrash == 1 && !crashed && !tree.readOnly) {
                    content.append(bytes, random.nextInt(fitting + 1));
                }
                countOperation();
                tree.requireWritable(path);
                content.append(bytes, fitting);
                if (bytes.hasRemaining()) {
                    throw new IOException("No space left on device");
                }
            }
        }

        @Override
        public void sync() throws IOException {
            synchronized (SimulatedDisk.this) {
                requireOpen();
                countOperation();
                tree.requireWritable(path);
                content.sync();
            }
        }

        private void requireOpen() throws IOException {
            if (closed || owner != process) {
                throw new ClosedChannelException();
            }
        }

        @Override
        public void close() {
            synchronized (SimulatedDisk.this) {
                closed = true;
            }
        }
    }

    private final class Lock implements Closeable {
        private final int owner = process;
        private final SimulatedFile content;
        private boolean released;

        Lock(SimulatedFile content) {
            this.content = content;
        }

        @Override
        public void close() {
            synchronized (SimulatedDisk.this) {
                if (!released && owner == process) {
                    locked.remove(content);
                }
                released = true;
            }
        }
    }
}
