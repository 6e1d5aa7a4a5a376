package dev.penstock.io;

import dev.penstock.codec.Codecs;
import dev.penstock.codec.Decoder;
import dev.penstock.codec.Encoder;
import dev.penstock.codec.Schema;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.zip.CRC32C;

/**
 * Encodes records into chunks and reads them back. A chunk is a header (the length of the rest, its CRC-32C), the number of
 * records, the records, their schema and the length of that.
 */
final class Chunks<R> {
    private static final int HEADER_BYTES = 2 * Integer.BYTES;

    private final Codecs codecs = new Codecs(Chunks.class.getClassLoader(), Map.of(), Map.of());
    private final Schema schema = codecs.newSchema();
    private final Encoder encoder = schema.newEncoder();
    private final WriteAheadTarget<?, R> target;
    private int count;

    Chunks(WriteAheadTarget<?, R> target) {
        this.target = target;
    }

    void add(R record) {
        if (count++ == 0) {
            encoder.writeLong(0);
            encoder.writeInt(0);
        }
        target.encode(record, encoder);
    }

    /** The size of the chunk in hand. */
    int sizeBytes() {
        return encoder.size();
    }

    /** Ends the chunk in hand. The result, which is empty if there is no record, is valid until the next {@link #add}. */
    ByteBuffer finish() {
        if (count == 0) {
            return ByteBuffer.allocate(0);
        }
        byte[] types = schema.toBytes();
        for (byte part : types) {
            encoder.writeByte(part);
        }
        encoder.writeInt(types.length);
        ByteBuffer chunk = encoder.toBuffer();
        int length = chunk.limit() - HEADER_BYTES;
        chunk.putInt(0, length).putInt(HEADER_BYTES, count).putInt(Integer.BYTES, checksum(chunk));
        encoder.reset();
        count = 0;
        return chunk;
    }

    /** Reads and checks the chunk at an offset of a file. */
    static byte[] read(Disk disk, Path file, long offset, long fileBytes) throws IOException {
        ByteBuffer header = ByteBuffer.wrap(disk.read(file, offset, HEADER_BYTES));
        int length = header.getInt();
        if (length > 0 && length <= fileBytes - offset - HEADER_BYTES) {
            byte[] chunk = disk.read(file, offset, HEADER_BYTES + length);
            if (header.getInt() == checksum(ByteBuffer.wrap(chunk))) {
                return chunk;
            }
        }
        throw new IllegalStateException(
                "The staged output in " + file + " is damaged: a checksum is wrong. Put back a copy"
                        + " of it, or give that output up with JobConfig.discardState for this sink.");
    }

    List<R> decode(byte[] chunk) {
        ByteBuffer frame = ByteBuffer.wrap(chunk);
        int typesEnd = chunk.length - Integer.BYTES;
        int typesStart = typesEnd - frame.getInt(typesEnd);
        Decoder in = codecs.readSchema(Arrays.copyOfRange(chunk, typesStart, typesEnd))
                .newDecoder(chunk, HEADER_BYTES, typesStart - HEADER_BYTES);
        int size = in.readInt();
        List<R> records = new ArrayList<>(size);
        for (int i = 0; i < size; i++) {
            records.add(target.decode(in));
        }
        return records;
    }

    private static int checksum(ByteBuffer chunk) {
        CRC32C crc = new CRC32C();
        crc.update(chunk.duplicate().position(HEADER_BYTES));
        return (int) crc.getValue();
    }
}
