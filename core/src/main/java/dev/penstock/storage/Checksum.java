package dev.penstock.storage;

import java.nio.ByteBuffer;
import java.util.zip.CRC32C;

/** The checksum of every block that Penstock stores: CRC-32C. Where a file keeps it is up to that file's format. */
public final class Checksum {
    private Checksum() {}

    /** The checksum of the remaining bytes, which it leaves unread. */
    public static int of(ByteBuffer bytes) {
        CRC32C crc = new CRC32C();
        crc.update(bytes.duplicate());
        return (int) crc.getValue();
    }

    /** The checksum of the bytes from index {@code from} to the buffer's limit. */
    public static int from(int from, ByteBuffer bytes) {
        return of(bytes.duplicate().position(from));
    }
}
