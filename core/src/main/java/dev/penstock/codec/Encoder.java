package dev.penstock.codec;

import dev.penstock.codec.key.OwnCollections;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A growing buffer of encoded values, to be read in the same order by a {@link Decoder}. Its methods throw only {@link
 * CodecException}.
 */
public final class Encoder {
    static final int MAX_DEPTH = 500;
    static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN);
    static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);
    private static final int MAX_BYTES = Integer.MAX_VALUE - 8;
    private static final int MAX_VARINT_BYTES = 10;
    private static final byte[] EMPTY = {};

    private final Schema schema;
    private byte[] bytes = EMPTY;
    private int size;
    private int depth;

    Encoder(Schema schema) {
        this.schema = schema;
    }

    /** Writes the low eight bits. */
    public void writeByte(int value) {
        reserve(1);
        bytes[size++] = (byte) value;
    }

    /** Writes one byte. */
    public void writeBoolean(boolean value) {
        writeByte(value ? 1 : 0);
    }

    /** Writes four bytes. */
    public void writeInt(int value) {
        reserve(Integer.BYTES);
        INTS.set(bytes, size, value);
        size += Integer.BYTES;
    }

    /** Writes eight bytes. */
    public void writeLong(long value) {
        reserve(Long.BYTES);
        LONGS.set(bytes, size, value);
        size += Long.BYTES;
    }

    /** Writes one to ten bytes: the nearer the value is to zero, the fewer. */
    public void writeVarLong(long value) {
        writeCount((value << 1) ^ (value >> 63));
    }

    /** Writes eight bytes. */
    public void writeDouble(double value) {
        writeLong(Double.doubleToRawLongBits(value));
    }

    /** Writes any string exactly, also one with unpaired surrogates. */
    public void writeString(String value) {
        int length = value.length();
        int start = size;
        writeCount(2L * length);
        reserve(length);
        byte[] buffer = bytes;
        int offset = size;
        int allBits = 0;
        for (int i = 0; i < length; i++) {
            char c = value.charAt(i);
            buffer[offset + i] = (byte) c;
            allBits |= c;
        }
        if (allBits <= 0xff) {
            size += length;
        } else {
            bytes[start] |= 1;
            append(2L * length).asCharBuffer().put(value);
        }
    }

    /** Writes an array and its length. */
    public void writeBytes(byte[] value) {
        writeCount(value.length);
        reserve(value.length);
        System.arraycopy(value, 0, bytes, size, value.length);
        size += value.length;
    }

    /** Writes a value and its type. If that fails, nothing is written. */
    public void writeObject(@Nullable Object value) {
        if (value instanceof String text) {
            writeByte(Tags.STRING);
            writeString(text);
        } else if (value instanceof Long number) {
            writeByte(Tags.LONG);
            writeVarLong(number);
        } else if (value instanceof Integer number) {
            writeByte(Tags.INTEGER);
            writeVarLong(number);
        } else if (value instanceof Double number) {
            writeByte(Tags.DOUBLE);
            writeDouble(number);
        } else if (value instanceof Boolean flag) {
            writeByte(flag ? Tags.TRUE : Tags.FALSE);
        } else if (value == null) {
            writeByte(Tags.NULL);
        } else {
            writeBySchema(value);
        }
    }

    /** The number of bytes written. */
    public int size() {
        return size;
    }

    /** Empties the buffer and keeps its memory. The schema keeps its types. */
    public void reset() {
        size = 0;
    }

    /** A view of the bytes written, backed by an array from offset 0. It is valid until the next write. */
    public ByteBuffer toBuffer() {
        return ByteBuffer.wrap(bytes, 0, size);
    }

    /** A copy of the bytes written. */
    public byte[] toBytes() {
        return Arrays.copyOf(bytes, size);
    }

    private void writeBySchema(Object value) {
        int start = size;
        try {
            if (++depth > MAX_DEPTH) {
                throw CodecException.unsupported(
                        value.getClass(), "it contains itself, or lies more than " + MAX_DEPTH + " levels deep");
            }
            Schema.Entry entry = schema.entryFor(value.getClass());
            writeCount(entry.tag());
            entry.type().write(value, this);
        } catch (Exception | LinkageError e) {
            size = start;
            throw failure(value.getClass().getTypeName(), e);
        } finally {
            depth--;
        }
    }

    private static CodecException failure(String className, Throwable cause) {
        return cause instanceof CodecException known
                ? known.within(className)
                : new CodecException("Writing a " + className + " failed: " + cause + ".", cause);
    }

    /** Writes an unsigned number, seven bits a byte, the lowest first. */
    void writeCount(long count) {
        reserve(MAX_VARINT_BYTES);
        byte[] buffer = bytes;
        int end = size;
        long rest = count;
        while ((rest & ~0x7fL) != 0) {
            buffer[end++] = (byte) (rest | 0x80);
            rest >>>= 7;
        }
        buffer[end] = (byte) rest;
        size = end + 1;
    }

    /** Writes a value, and names the {@code step} that leads to it in any error. */
    void writePart(@Nullable Object value, String step) {
        try {
            writeObject(value);
        } catch (CodecException e) {
            throw e.at(step);
        }
    }

    /** Writes the elements of a collection whose size, {@code count}, is already written. */
    void writeElements(Iterable<?> elements, int count) {
        int index = 0;
        try {
            for (Object element : elements) {
                writeObject(element);
                index++;
            }
        } catch (CodecException e) {
            throw e.at("[" + index + "]");
        }
        requireUnchanged(count, index);
    }

    OwnCollections ownCollections() {
        return schema.codecs().ownCollections;
    }

    static void requireUnchanged(int expectedCount, int writtenCount) {
        if (writtenCount != expectedCount) {
            throw new CodecException(
                    "A collection changed while it was written. Do not change an item after emitting it.");
        }
    }

    /** Overwrites four bytes that were written before. */
    void setInt(int offset, int value) {
        INTS.set(bytes, offset, value);
    }

    /** Adds bytes for the caller to fill. */
    ByteBuffer append(long count) {
        reserve(count);
        ByteBuffer space = ByteBuffer.wrap(bytes, size, (int) count);
        size += (int) count;
        return space;
    }

    private void reserve(long count) {
        if (count > bytes.length - size) {
            grow(size + count);
        }
    }

    private void grow(long neededBytes) {
        if (neededBytes > MAX_BYTES) {
            throw new CodecException("Encoded values exceed 2 GiB. Spread large values over more keys or items.");
        }
        bytes = Arrays.copyOf(bytes, (int) Math.min(MAX_BYTES, Math.max(neededBytes + 32, 2L * bytes.length)));
    }
}
