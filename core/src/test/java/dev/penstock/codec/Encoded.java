package dev.penstock.codec;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;

/** A value as it is stored: its schema and its bytes. */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record Encoded(byte[] schema, byte[] data) {
    static final Codecs DEFAULTS = codecs(Map.of(), Map.of());

    static Codecs codecs(Map<Class<?>, Codec<?>> userCodecs, Map<String, Class<?>> renamedClasses) {
        return new Codecs(Encoded.class.getClassLoader(), userCodecs, renamedClasses);
    }

    static Encoded of(Object value) {
        return of(value, DEFAULTS);
    }

    static Encoded of(Object value, Codecs codecs) {
        Schema schema = codecs.newSchema();
        Encoder out = schema.newEncoder();
        out.writeObject(value);
        return new Encoded(schema.toBytes(), out.toBytes());
    }

    @SuppressWarnings("unchecked")
    static <T> T copy(T value) {
        return (T) of(value).read(DEFAULTS);
    }

    Object read(Codecs codecs) {
        Decoder in = codecs.readSchema(schema).newDecoder(data, 0, data.length);
        Object value = in.readObject();
        assertThat(in.hasMore()).isFalse();
        return value;
    }

    /** Reads as a later version of a job would, in which {@code before} has become {@code after}. */
    <T> T readAs(Class<?> before, Class<T> after) {
        return after.cast(read(codecs(Map.of(), Map.of(before.getName(), after))));
    }
}
