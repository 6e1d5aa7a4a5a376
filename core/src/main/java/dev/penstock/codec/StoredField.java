package dev.penstock.codec;

import org.jspecify.annotations.Nullable;

/**
 * A field as a schema describes it.
 *
 * @param code the JVM's letter for a primitive type, or {@code L} for any reference
 */
record StoredField(String name, char code) {
    static StoredField of(String name, Class<?> type) {
        return new StoredField(
                name, type.isPrimitive() ? type.descriptorString().charAt(0) : 'L');
    }

    /** Writes the field's value. A primitive has no tag. */
    void write(Object value, Encoder out) {
        switch (code) {
            case 'Z' -> out.writeBoolean((Boolean) value);
            case 'B', 'S', 'I', 'J' -> out.writeVarLong(((Number) value).longValue());
            case 'C' -> out.writeVarLong((Character) value);
            case 'F', 'D' -> out.writeDouble(((Number) value).doubleValue());
            default -> out.writeObject(value);
        }
    }

    @Nullable
    Object read(Decoder in) {
        return switch (code) {
            case 'Z' -> in.readBoolean();
            case 'B' -> (byte) in.readVarLong();
            case 'S' -> (short) in.readVarLong();
            case 'C' -> (char) in.readVarLong();
            case 'I' -> (int) in.readVarLong();
            case 'J' -> in.readVarLong();
            case 'F' -> (float) in.readDouble();
            case 'D' -> in.readDouble();
            case 'L' -> in.readObject();
            default -> throw CodecException.damaged("the field " + name + " has an unknown type");
        };
    }

    void skip(Decoder in) {
        if (code == 'L') {
            in.skipObject();
        } else {
            read(in);
        }
    }
}
