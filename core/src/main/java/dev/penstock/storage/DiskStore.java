package dev.penstock.storage;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A checkpoint store in one directory. An object is a synced file, and a conditional write is a hard link. */
final class DiskStore implements CheckpointStore {
    private final Disk disk;
    private final Path directory;
    private volatile boolean linksFiles = true;

    DiskStore(Disk disk, Path directory) {
        this.disk = disk;
        this.directory = directory;
    }

    @Override
    public void put(String name, Content content) throws IOException {
        delete(name);
        try (Disk.Output out = disk.create(localFile(name))) {
            content.writeTo(out::write);
            out.sync();
        }
    }

    /**
     * Within one file system a second name serves as a copy. One failure ends all linking: a sync that has failed may seem
     * to succeed when it is repeated on the same file.
     */
    @Override
    public long putFile(String name, Path file) throws IOException {
        long size = disk.size(file);
        if (linksFiles) {
            delete(name);
            try {
                disk.link(file, localFile(name));
                disk.truncate(localFile(name), size); // Cuts nothing, and syncs.
                return size;
            } catch (IOException e) {
                linksFiles = false;
            }
        }
        put(name, Content.copyOf((offset, length) -> disk.read(file, offset, length), size));
        return size;
    }

    @Override
    public boolean putIfAbsent(String name, byte[] bytes, String draft) throws IOException {
        put(draft, out -> out.write(ByteBuffer.wrap(bytes)));
        disk.syncDirectory(directory);
        return copyIfAbsent(draft, name);
    }

    @Override
    public boolean copyIfAbsent(String from, String name) throws IOException {
        try {
            if (!link(localFile(from), localFile(name))) {
                return false;
            }
            disk.syncDirectory(directory);
            return true;
        } catch (IOException e) {
            throw new InDoubtException(e);
        }
    }

    /**
     * NFS may report a name as taken by the very link that it has just made. A rival's object may have the same content, so
     * only a file's identity tells who has the name. A rival that has it may also have deleted our draft.
     */
    private boolean link(Path existing, Path name) throws IOException {
        try {
            disk.link(existing, name);
            return true;
        } catch (FileAlreadyExistsException | NoSuchFileException e) {
            if (!disk.exists(name)) {
                throw e;
            }
            return disk.exists(existing) && disk.isSameFile(existing, name);
        }
    }

    @Override
    public byte[] read(String name, long offset, int length) throws IOException {
        return disk.read(localFile(name), offset, length);
    }

    @Override
    public Path localFile(String name) {
        return directory.resolve(name);
    }

    @Override
    public List<String> list() throws IOException {
        return disk.list(directory);
    }

    @Override
    public boolean exists(String name) throws IOException {
        return disk.exists(localFile(name));
    }

    @Override
    public long size(String name) throws IOException {
        return disk.size(localFile(name));
    }

    @Override
    public long modifiedMillis(String name) throws IOException {
        return disk.modifiedMillis(localFile(name));
    }

    @Override
    public void delete(String name) throws IOException {
        disk.delete(localFile(name));
    }

    @Override
    public @Nullable Closeable tryLock() throws IOException {
        disk.createDirectories(directory);
        return disk.tryLock(localFile("lock"));
    }
}
