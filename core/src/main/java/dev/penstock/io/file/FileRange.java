package dev.penstock.io.file;

import dev.penstock.codec.StoredName;

/**
 * The position in a file: the lines that start from {@code fromOffset} up to {@code toOffset} are still to be read. The
 * size and the modification time are those that the file had when it was listed. Stored in checkpoints.
 */
@StoredName("io.FileRange")
public record FileRange(String name, long sizeBytes, long modifiedMillis, long fromOffset, long toOffset) {
    FileRange between(long from, long to) {
        return new FileRange(name, sizeBytes, modifiedMillis, from, to);
    }

    public FileRange wholeFile() {
        return between(0, Long.MAX_VALUE);
    }

    public long lengthBytes() {
        return Math.min(toOffset, sizeBytes) - fromOffset;
    }
}
