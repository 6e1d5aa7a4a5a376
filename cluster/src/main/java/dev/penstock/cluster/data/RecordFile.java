package dev.penstock.cluster.data;

import static java.util.Objects.requireNonNull;

import dev.penstock.cluster.wire.Encoding;
import dev.penstock.storage.Checksum;
import dev.penstock.storage.Disk;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A small file that holds one record and is replaced atomically: a format version, a checksum and the encoded record. */
final class RecordFile {
    /** The version that this code writes, and the newest that it reads. A record may gain or lose fields within one. */
    static final int FORMAT = 1;

    private static final int HEADER_BYTES = 2 * Integer.BYTES;

    private RecordFile() {}

    static void write(Path file, Record record) throws IOException {
        byte[] body = Encoding.INTERNAL.encodeToStore(record);
        Path draft = file.resolveSibling(".draft-" + UUID.randomUUID());
        Disk disk = Disk.local();
        try (Disk.Output out = disk.create(draft)) {
            out.write(ByteBuffer.allocate(HEADER_BYTES + body.length)
                    .putInt(FORMAT)
                    .putInt(Checksum.of(ByteBuffer.wrap(body)))
                    .put(body)
                    .flip());
            out.sync();
        }
        disk.rename(draft, file);
        disk.syncDirectory(requireNonNull(file.getParent()));
    }

    /** The record, or null if there is no such file. */
    static <R extends Record> @Nullable R read(Path file, Class<R> type) throws IOException {
        ByteBuffer bytes;
        try {
            bytes = ByteBuffer.wrap(Files.readAllBytes(file));
        } catch (NoSuchFileException e) {
            return null;
        }
        if (bytes.limit() < HEADER_BYTES || bytes.getInt(Integer.BYTES) != Checksum.from(HEADER_BYTES, bytes)) {
            throw new IOException(file + " is damaged. Put back a copy of it, or delete it.");
        }
        if (bytes.getInt(0) > FORMAT) {
            throw new IOException(file + " has format " + bytes.getInt(0) + ", and this Penstock reads up to format "
                    + FORMAT + ". Use the release that wrote it, or a later one.");
        }
        return Encoding.INTERNAL.decode(bytes.array(), HEADER_BYTES, type);
    }
}
