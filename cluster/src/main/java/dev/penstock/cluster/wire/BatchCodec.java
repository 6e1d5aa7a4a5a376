package dev.penstock.cluster.wire;

import dev.penstock.codec.Codecs;
import dev.penstock.codec.Decoder;
import dev.penstock.codec.Encoder;
import dev.penstock.codec.Schema;
import dev.penstock.operator.Barrier;
import dev.penstock.operator.Batch;
import dev.penstock.operator.Doubt;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Encodes the batches of one channel, or decodes them in the same order. The schema lasts as long as the channel, and
 * travels only with a batch that has added to it. One thread at a time uses it.
 */
public final class BatchCodec {
    private final Codecs codecs;
    private final Encoder out;
    private Schema schema;
    private byte[] sentSchema = {};

    /** Creates the codec of one end of a channel. */
    public BatchCodec(Codecs codecs) {
        this.codecs = codecs;
        this.schema = codecs.newSchema();
        this.out = schema.newEncoder();
    }

    /** Encodes a batch into a new array, after {@code offset} bytes that are left to the caller. */
    public byte[] encode(Batch batch, int offset) {
        int size = batch.size;
        boolean timed = batch.timestamps.length > 0;
        boolean keyed = batch.keyWords.length > 0;
        out.reset();
        out.writeVarLong(batch.sender);
        out.writeVarLong(size);
        out.writeBoolean(timed);
        out.writeBoolean(keyed);
        out.writeBoolean(batch.keys.length > 0);
        out.writeBoolean(batch.idle);
        out.writeBoolean(batch.last);
        out.writeLong(batch.watermarkMillis);
        out.writeLong(batch.doubt.earliestMillis());
        out.writeLong(batch.doubt.trustedMillis());
        out.writeObject(batch.barrier);
        long previous = 0;
        for (int i = 0; timed && i < size; i++) {
            out.writeVarLong(batch.timestamps[i] - previous);
            previous = batch.timestamps[i];
        }
        for (int i = 0; keyed && i < 2 * size; i++) {
            out.writeVarLong(batch.keyWords[i]);
        }
        write(batch.keys, Math.min(size, batch.keys.length));
        write(batch.items, size);

        byte[] types = schema.toBytes();
        int typeBytes = Arrays.equals(types, sentSchema) ? 0 : types.length;
        sentSchema = types;
        return ByteBuffer.allocate(offset + Integer.BYTES + typeBytes + out.size())
                .position(offset)
                .putInt(typeBytes)
                .put(types, 0, typeBytes)
                .put(out.toBuffer())
                .array();
    }

    private void write(Object[] objects, int count) {
        for (int i = 0; i < count; i++) {
            out.writeObject(objects[i]);
        }
    }

    /** Decodes the batch that lies from {@code offset} to the end. */
    public Batch decode(byte[] bytes, int offset) {
        int typeBytes = ByteBuffer.wrap(bytes).getInt(offset);
        int start = offset + Integer.BYTES + typeBytes;
        if (typeBytes > 0) {
            schema = codecs.readSchema(Arrays.copyOfRange(bytes, start - typeBytes, start));
        }
        Decoder in = schema.newDecoder(bytes, start, bytes.length - start);
        int sender = (int) in.readVarLong();
        int size = (int) in.readVarLong();
        Batch batch = new Batch(sender, size, /* timed= */ in.readBoolean(), /* keyed= */ in.readBoolean());
        batch.size = size;
        if (in.readBoolean()) {
            batch.keys = new Object[size];
        }
        batch.idle = in.readBoolean();
        batch.last = in.readBoolean();
        batch.watermarkMillis = in.readLong();
        batch.doubt = new Doubt(in.readLong(), in.readLong());
        batch.barrier = (Barrier) in.readObject();
        long previous = 0;
        for (int i = 0; i < batch.timestamps.length; i++) {
            previous += in.readVarLong();
            batch.timestamps[i] = previous;
        }
        for (int i = 0; i < batch.keyWords.length; i++) {
            batch.keyWords[i] = in.readVarLong();
        }
        read(in, batch.keys);
        read(in, batch.items);
        return batch;
    }

    private static void read(Decoder in, @Nullable Object[] objects) {
        for (int i = 0; i < objects.length; i++) {
            objects[i] = in.readObject();
        }
    }
}
