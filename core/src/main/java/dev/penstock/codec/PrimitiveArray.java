package dev.penstock.codec;

import java.lang.reflect.Array;
import java.nio.ByteBuffer;

/** Arrays of primitives. A value is its length, then its elements at their full width. */
enum PrimitiveArray implements JdkTypes.BuiltIn {
    BOOLEANS(boolean.class, 1),
    BYTES(byte.class, Byte.BYTES),
    SHORTS(short.class, Short.BYTES),
    CHARS(char.class, Character.BYTES),
    INTS(int.class, Integer.BYTES),
    LONGS(long.class, Long.BYTES),
    FLOATS(float.class, Float.BYTES),
    DOUBLES(double.class, Double.BYTES);

    private final Class<?> element;
    private final long elementBytes;

    PrimitiveArray(Class<?> element, long elementBytes) {
        this.element = element;
        this.elementBytes = elementBytes;
    }

    @Override
    public String classNames() {
        return element.getName() + "[]";
    }

    @Override
    public void write(Object array, Encoder out) {
        int length = Array.getLength(array);
        out.writeCount(length);
        ByteBuffer bytes = out.append(length * elementBytes);
        switch (this) {
            case BOOLEANS -> {
                for (boolean flag : (boolean[]) array) {
                    bytes.put((byte) (flag ? 1 : 0));
                }
            }
            case BYTES -> bytes.put((byte[]) array);
            case SHORTS -> bytes.asShortBuffer().put((short[]) array);
            case CHARS -> bytes.asCharBuffer().put((char[]) array);
            case INTS -> bytes.asIntBuffer().put((int[]) array);
            case LONGS -> bytes.asLongBuffer().put((long[]) array);
            case FLOATS -> bytes.asFloatBuffer().put((float[]) array);
            case DOUBLES -> bytes.asDoubleBuffer().put((double[]) array);
        }
    }

    @Override
    public Object read(Decoder in) {
        int length = in.readCount();
        ByteBuffer bytes = in.take(length * elementBytes);
        Object array = Array.newInstance(element, length);
        switch (this) {
            case BOOLEANS -> {
                for (int i = 0; i < length; i++) {
                    ((boolean[]) array)[i] = bytes.get() != 0;
                }
            }
            case BYTES -> bytes.get((byte[]) array);
            case SHORTS -> bytes.asShortBuffer().get((short[]) array);
            case CHARS -> bytes.asCharBuffer().get((char[]) array);
            case INTS -> bytes.asIntBuffer().get((int[]) array);
            case LONGS -> bytes.asLongBuffer().get((long[]) array);
            case FLOATS -> bytes.asFloatBuffer().get((float[]) array);
            case DOUBLES -> bytes.asDoubleBuffer().get((double[]) array);
        }
        return array;
    }

    @Override
    public void skip(Decoder in) {
        in.take(in.readCount() * elementBytes);
    }
}
