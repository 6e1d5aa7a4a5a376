package dev.penstock.cluster.wire;

import dev.penstock.codec.Codec;
import dev.penstock.codec.Codecs;
import dev.penstock.codec.Encoder;
import dev.penstock.codec.Schema;
import dev.penstock.job.JobConfig;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Encodes single values, each with its own schema. Thread-safe. */
public final class Encoding {
    /** For the cluster's own requests and records. */
    public static final Encoding INTERNAL = new Encoding(Encoding.class.getClassLoader(), new JobConfig());

    private final Codecs codecs;

    /** Values mostly have the schema of the one before, and reading that costs more than reading them. */
    private final AtomicReference<@Nullable Known> last = new AtomicReference<>();

    private record Known(ByteBuffer bytes, Schema schema) {}

    /** The encoding of a job: its classes and codecs, and one for the exceptions that its failures hold. */
    public Encoding(ClassLoader classes, JobConfig job) {
        Map<Class<?>, Codec<?>> all = new HashMap<>(job.getCodecs());
        all.putIfAbsent(Throwable.class, new Throwables(classes));
        this.codecs = new Codecs(classes, all, job.getRenamedClasses()).withRenamedFields(job.getRenamedFields());
    }

    /** The encoding with these codecs. */
    public Encoding(Codecs codecs) {
        this.codecs = codecs;
    }

    public Codecs codecs() {
        return codecs;
    }

    /** The schema's length, the schema, and the value. */
    public byte[] encode(@Nullable Object value) {
        return encode(value, Schema::toBytes);
    }

    /** As {@link #encode(Object)}, for a value that a later release will read. */
    public byte[] encodeToStore(Object value) {
        return encode(value, Schema::toStoredBytes);
    }

    private byte[] encode(@Nullable Object value, Function<Schema, byte[]> typesOf) {
        Schema schema = codecs.newSchema();
        Encoder out = schema.newEncoder();
        out.writeObject(value);
        byte[] types = typesOf.apply(schema);
        return ByteBuffer.allocate(Integer.BYTES + types.length + out.size())
                .putInt(types.length)
                .put(types)
                .put(out.toBuffer())
                .array();
    }

    /** Reads what {@link #encode} made, which lies from {@code offset} to the end. */
    public <T> T decode(byte[] bytes, int offset, Class<T> type) {
        int start = offset + Integer.BYTES;
        int end = start + ByteBuffer.wrap(bytes).getInt(offset);
        Known known = last.getAndSet(null);
        if (known == null || !known.bytes.equals(ByteBuffer.wrap(bytes, start, end - start))) {
            byte[] types = Arrays.copyOfRange(bytes, start, end);
            known = new Known(ByteBuffer.wrap(types), codecs.readSchema(types));
        }
        T value = known.schema.newDecoder(bytes, end, bytes.length - end).read(type);
        last.set(known);
        return value;
    }
}
