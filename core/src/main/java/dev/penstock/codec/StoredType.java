package dev.penstock.codec;

import java.lang.reflect.Array;

/** An entry of a {@link Schema}: how the values of one type are laid out. Only a type made from today's class can write. */
interface StoredType {
    int BUILT_IN = 0;
    int OBJECT = 1;
    int ENUM = 2;
    int ARRAY = 3;
    int CUSTOM = 4;

    default int kind() {
        return BUILT_IN;
    }

    /** The name in the schema: that of the class, or for a built-in type that of its enum constant. */
    String name();

    /** Writes what the schema holds after the name. */
    default void writeMembers(Encoder out) {}

    void write(Object value, Encoder out) throws Exception;

    Object read(Decoder in) throws Exception;

    /** Reads a value as something whose {@code toString} shows it, without the job's classes. */
    default Object display(Decoder in) throws Exception {
        Object value = read(in);
        return value.getClass().isArray() ? "<" + Array.getLength(value) + " values>" : value;
    }

    /** Passes over a value without the classes in it. By default a value is a count, then that many tagged values. */
    default void skip(Decoder in) throws Exception {
        for (int count = in.readCount(); count > 0; count--) {
            in.skipObject();
        }
    }
}
