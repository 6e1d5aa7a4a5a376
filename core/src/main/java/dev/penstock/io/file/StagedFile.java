package dev.penstock.io.file;

import static java.util.Objects.requireNonNull;

import dev.penstock.storage.Disk;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;

/** A new file that is written through a buffer, under a name that starts with a dot. */
public final class StagedFile implements Closeable {
    private static final int BUFFER_BYTES = 64 << 10;

    private final Disk disk;
    private final Path path;
    private final Disk.Output output;
    private final byte[] buffer = new byte[BUFFER_BYTES];
    private int buffered;
    private long lengthBytes;
    private long syncedBytes = -1;

    StagedFile(Disk disk, Path path) throws IOException {
        this.disk = disk;
        this.path = path;
        this.output = disk.create(path);
    }

    String name() {
        return path.getFileName().toString();
    }

    public long lengthBytes() {
        return lengthBytes;
    }

    public void write(byte[] bytes) throws IOException {
        if (bytes.length > BUFFER_BYTES - buffered) {
            drain();
        }
        if (bytes.length > BUFFER_BYTES) {
            output.write(ByteBuffer.wrap(bytes));
        } else {
            System.arraycopy(bytes, 0, buffer, buffered, bytes.length);
            buffered += bytes.length;
        }
        lengthBytes += bytes.length;
    }

    /** Appends the first {@code length} bytes of another file. */
    void copy(Path source, long length) throws IOException {
        int chunkBytes = 16 * BUFFER_BYTES;
        for (long offset = 0; offset < length; offset += chunkBytes) {
            write(disk.read(source, offset, (int) Math.min(chunkBytes, length - offset)));
        }
    }

    /** Makes the file's name and all that was written durable. */
    void sync() throws IOException {
        if (syncedBytes != lengthBytes) {
            drain();
            output.sync();
            if (syncedBytes < 0) {
                disk.syncDirectory(requireNonNull(path.getParent()));
            }
            syncedBytes = lengthBytes;
        }
    }

    private void drain() throws IOException {
        if (buffered > 0) {
            output.write(ByteBuffer.wrap(buffer, 0, buffered));
            buffered = 0;
        }
    }

    /** Closes the file, and drops what is still in the buffer. */
    @Override
    public void close() throws IOException {
        output.close();
    }
}
