package dev.penstock.codec;

import static java.util.Objects.requireNonNull;

import dev.penstock.codec.key.KeyTypes;
import java.lang.reflect.InvocationTargetException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Collection;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Reads what an {@link Encoder} wrote, in the same order. Its methods throw only {@link CodecException}. However damaged
 * the input is, it takes memory in proportion to its length.
 */
public final class Decoder {
    /** Counts are checked against the remaining bytes, but nested collections could each claim all of those. */
    private static final int MAX_ELEMENTS_ON_TRUST = 4096;

    private final Schema schema;
    private final byte[] bytes;
    private final @Nullable DeclaredTypes declared;
    private int position;
    private int limit;
    private int depth;

    Decoder(Schema schema, byte[] bytes, int position, int limit) {
        this.schema = schema;
        this.bytes = bytes;
        this.declared = schema.codecs().restores() ? new DeclaredTypes(this) : null;
        this.position = position;
        this.limit = limit;
    }

    /** Whether bytes remain. Inside a {@link Codec}, only the bytes of its own value count. */
    public boolean hasMore() {
        return position < limit;
    }

    /** Reads what {@link Encoder#writeByte} wrote. */
    public byte readByte() {
        return bytes[advance(1)];
    }

    /** Reads what {@link Encoder#writeBoolean} wrote. */
    public boolean readBoolean() {
        return readByte() != 0;
    }

    /** Reads what {@link Encoder#writeInt} wrote. */
    public int readInt() {
        return (int) Encoder.INTS.get(bytes, advance(Integer.BYTES));
    }

    /** Reads what {@link Encoder#writeLong} wrote. */
    public long readLong() {
        return (long) Encoder.LONGS.get(bytes, advance(Long.BYTES));
    }

    /** Reads what {@link Encoder#writeVarLong} wrote. */
    public long readVarLong() {
        long bits = readUnsigned();
        return (bits >>> 1) ^ -(bits & 1);
    }

    /** Reads what {@link Encoder#writeDouble} wrote. */
    public double readDouble() {
        return Double.longBitsToDouble(readLong());
    }

    /** Reads what {@link Encoder#writeString} wrote. */
    public String readString() {
        long header = readUnsigned();
        if ((header & 1) != 0) {
            return take(header - 1).asCharBuffer().toString();
        }
        return new String(bytes, advance(header >>> 1), (int) (header >>> 1), StandardCharsets.ISO_8859_1);
    }

    /** Reads what {@link Encoder#writeBytes} wrote. */
    public byte[] readBytes() {
        int start = advance(readUnsigned());
        return Arrays.copyOfRange(bytes, start, position);
    }

    /** Reads what {@link Encoder#writeObject} wrote. */
    public @Nullable Object readObject() {
        return readTagged(true);
    }

    /** Reads what {@link Encoder#writeObject} wrote, and fails unless it is an instance of {@code type}. */
    public <T> T read(Class<T> type) {
        Object value = readObject();
        if (!type.isInstance(value)) {
            throw new CodecException("Expected a " + type.getTypeName() + ", but the data holds "
                    + (value == null ? "null" : "a " + value.getClass().getTypeName())
                    + ". Read it as the type that was written.");
        }
        return type.cast(requireNonNull(value));
    }

    /** Internal: whether this reads a checkpoint whose keys and set elements are to be noted in {@link KeyTypes}. */
    public boolean checksKeyTypes() {
        return codecs().checksKeyTypes();
    }

    void skipObject() {
        readTagged(false);
    }

    private @Nullable Object readTagged(boolean wanted) {
        int tag = (int) Math.min(readUnsigned() & Long.MAX_VALUE, Integer.MAX_VALUE);
        return switch (tag) {
            case Tags.NULL -> null;
            case Tags.FALSE -> false;
            case Tags.TRUE -> true;
            case Tags.INTEGER -> Integer.valueOf(readVarInt());
            case Tags.LONG -> Long.valueOf(readVarLong());
            case Tags.DOUBLE -> Double.valueOf(readDouble());
            case Tags.STRING -> readString();
            default -> readBySchema(schema.typeFor(tag), wanted);
        };
    }

    private @Nullable Object readBySchema(StoredType type, boolean wanted) {
        try {
            if (++depth > Encoder.MAX_DEPTH) {
                throw CodecException.damaged("it is nested more than " + Encoder.MAX_DEPTH + " levels deep");
            }
            if (wanted) {
                return codecs().displays() ? type.display(this) : type.read(this);
            }
            type.skip(this);
            return null;
        } catch (Exception | LinkageError e) {
            throw failure(type.name(), e);
        } finally {
            depth--;
        }
    }

    private static CodecException failure(String typeName, Throwable thrown) {
        if (thrown instanceof CodecException known) {
            return known.within(typeName);
        }
        Throwable cause = thrown instanceof InvocationTargetException ? thrown.getCause() : thrown;
        return new CodecException("Reading a " + typeName + " failed: " + cause + ".", cause);
    }

    Codecs codecs() {
        return schema.codecs();
    }

    int readVarInt() {
        long value = readVarLong();
        if ((int) value != value) {
            throw CodecException.damaged(value + " is out of range");
        }
        return (int) value;
    }

    long readUnsigned() {
        long bits = 0;
        for (int shift = 0; shift < Long.SIZE; shift += 7) {
            byte next = readByte();
            bits |= (next & 0x7fL) << shift;
            if (next >= 0) {
                return bits;
            }
        }
        throw CodecException.damaged("a number is longer than ten bytes");
    }

    /** Reads how many things follow, each of at least one byte. */
    int readCount() {
        long count = readUnsigned();
        requireBytes(count);
        return (int) count;
    }

    /** How many of {@code count} announced elements to make room for in advance. */
    static int capacityFor(int count) {
        return Math.min(count, MAX_ELEMENTS_ON_TRUST);
    }

    /** Reads a value, and names the {@code step} that leads to it in any error. */
    @Nullable
    Object readPart(String step) {
        return readPart(step, -1);
    }

    /** As {@link #readPart(String)}, for a part whose type is its container's type argument with this index. */
    @Nullable
    Object readPart(String step, int typeArgument) {
        try {
            return declared == null ? readObject() : declared.readArgument(typeArgument);
        } catch (CodecException e) {
            throw e.at(step);
        }
    }

    /** Reads the value of a reference field. */
    @Nullable
    Object readField(ClassLayout layout, int index) {
        return declared == null
                ? readObject()
                : declared.readField(layout.type(), layout.fields().get(index).getGenericType());
    }

    /** How many values are being read, one within the other. */
    int depth() {
        return depth;
    }

    <C extends Collection<@Nullable Object>> C readElements(C elements, int count) {
        for (int index = 0; index < count; index++) {
            try {
                elements.add(declared == null ? readObject() : declared.readArgument(0));
            } catch (CodecException e) {
                throw e.at("[" + index + "]");
            }
        }
        if (checksKeyTypes() && elements instanceof Set) {
            codecs().ownCollections.restored(elements);
        }
        return elements;
    }

    /** A view of the next bytes, which then count as read. */
    ByteBuffer take(long count) {
        return ByteBuffer.wrap(bytes, advance(count), (int) count);
    }

    /** Lets the input end after the next {@code count} bytes, until the result is passed to {@link #widen}. */
    int narrow(int count) {
        requireBytes(count);
        int outerLimit = limit;
        limit = position + count;
        return outerLimit;
    }

    void widen(int outerLimit) {
        limit = outerLimit;
    }

    private int advance(long count) {
        requireBytes(count);
        int start = position;
        position = start + (int) count;
        return start;
    }

    private void requireBytes(long count) {
        if (count < 0 || count > limit - position) {
            throw CodecException.damaged("it ends early, or is not read the way it was written");
        }
    }
}
