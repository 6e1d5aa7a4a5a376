package dev.penstock.io.writeahead;

import dev.penstock.codec.Codecs;
import dev.penstock.codec.Decoder;
import dev.penstock.codec.Encoder;
import dev.penstock.codec.Schema;
import dev.penstock.io.WriteAheadTarget;
import dev.penstock.storage.Checksum;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Encodes records into chunks and reads them back. A chunk is its length and CRC-32C, which cover all that follows them; then
 * the number of records, the records, their schema and the length of that.
 */
public final class Chunks<R> {
    /** The length, the checksum and the number of records. */
    static final int HEADER_BYTES = 3 * Integer.BYTES;

    private static final int CHECKED_FROM = 2 * Integer.BYTES;

    private final Codecs codecs = new Codecs(Chunks.class.getClassLoader(), Map.of(), Map.of());
    private final Schema schema = codecs.newSchema();
    private final Encoder encoder = schema.newEncoder();
    private final WriteAheadTarget<?, R> target;
    private int count;
    private @Nullable R last;

    public Chunks(WriteAheadTarget<?, R> target) {
        this.target = target;
    }

    public void add(R record) {
        if (count++ == 0) {
            encoder.writeLong(0);
            encoder.writeInt(0);
        }
        target.encode(record, last, encoder);
        last = record;
    }

    /** The size of the chunk in hand. */
    public int sizeBytes() {
        return encoder.size();
    }

    /** Ends the chunk in hand. The result, which is empty if there is no record, is valid until the next {@link #add}. */
    public ByteBuffer finish() {
        if (count == 0) {
            return ByteBuffer.allocate(0);
        }
        byte[] types = schema.toStoredBytes();
        for (byte part : types) {
            encoder.writeByte(part);
        }
        encoder.writeInt(types.length);
        ByteBuffer chunk = encoder.toBuffer();
        chunk.putInt(0, chunk.limit() - CHECKED_FROM)
                .putInt(CHECKED_FROM, count)
                .putInt(Integer.BYTES, Checksum.from(CHECKED_FROM, chunk));
        encoder.reset();
        count = 0;
        last = null;
        return chunk;
    }

    /** The length of the chunk that starts with this header. */
    static long lengthBytes(byte[] header) {
        return (long) CHECKED_FROM + ByteBuffer.wrap(header).getInt(0);
    }

    /** The number of records in the chunk that starts with this header. */
    static int count(byte[] header) {
        return ByteBuffer.wrap(header).getInt(CHECKED_FROM);
    }

    static boolean isIntact(byte[] chunk) {
        ByteBuffer bytes = ByteBuffer.wrap(chunk);
        return lengthBytes(chunk) == chunk.length && bytes.getInt(Integer.BYTES) == Checksum.from(CHECKED_FROM, bytes);
    }

    List<R> decode(byte[] chunk) {
        ByteBuffer frame = ByteBuffer.wrap(chunk);
        int typesEnd = chunk.length - Integer.BYTES;
        int typesStart = typesEnd - frame.getInt(typesEnd);
        Decoder in = codecs.readSchema(Arrays.copyOfRange(chunk, typesStart, typesEnd))
                .newDecoder(chunk, HEADER_BYTES, typesStart - HEADER_BYTES);
        int size = count(chunk);
        List<R> records = new ArrayList<>(size);
        R record = null;
        for (int i = 0; i < size; i++) {
            record = target.decode(in, record);
            records.add(record);
        }
        return records;
    }
}
