package dev.penstock.io.watch;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * Identifies the first {@code lengthBytes} of a text by how they begin and end. Checkpoints hold its values.
 *
 * @param head the first bytes, each as one character
 * @param tailChecksum the CRC-32C of the last bytes
 */
public record Digest(String head, long lengthBytes, long tailChecksum) {
    private static final int HEAD_BYTES = 256;
    private static final int TAIL_BYTES = 4096;

    /** Reads the digest of the next {@code lengthBytes} of {@code text}; null if there are fewer. */
    static @Nullable Digest read(InputStream text, long lengthBytes) throws IOException {
        byte[] head = text.readNBytes((int) Math.min(lengthBytes, HEAD_BYTES));
        int tailBytes = (int) Math.min(lengthBytes - head.length, TAIL_BYTES);
        try {
            text.skipNBytes(lengthBytes - head.length - tailBytes);
        } catch (EOFException e) {
            return null;
        }
        byte[] tail = text.readNBytes(tailBytes);
        if (tail.length < tailBytes) {
            return null;
        }
        CRC32C checksum = new CRC32C();
        checksum.update(tail);
        return new Digest(new String(head, StandardCharsets.ISO_8859_1), lengthBytes, checksum.getValue());
    }
}
