package dev.penstock.codec;

import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.lang.reflect.WildcardType;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Makes what a checkpoint holds fit the type arguments that today's fields declare. The JVM would not notice integers in
 * a {@code Set<Long>}: they would only never be found. It belongs to one {@link Decoder}.
 */
final class DeclaredTypes {
    private final Decoder in;

    /** The declared type of the value that is being read at {@code depth}. */
    private @Nullable ParameterizedType current;

    private int depth;

    DeclaredTypes(Decoder in) {
        this.in = in;
    }

    /** Returns a value as a class can hold it, widened if it is a narrower number; null if it does not fit. */
    static @Nullable Object widen(Object value, Class<?> boxed) {
        if (boxed.isInstance(value)) {
            return value;
        }
        if (value instanceof Byte || value instanceof Short || value instanceof Integer) {
            Number number = (Number) value;
            if (boxed == Long.class) {
                return number.longValue();
            } else if (boxed == Integer.class) {
                return number.intValue();
            } else if (boxed == Short.class && value instanceof Byte) {
                return number.shortValue();
            }
        }
        return value instanceof Float number && boxed == Double.class ? Double.valueOf(number.doubleValue()) : null;
    }

    /** Reads a field of the record or plain class that is being read. */
    @Nullable
    Object readField(Class<?> owner, Type declared) {
        if (declared instanceof TypeVariable<?> && current != null && current.getRawType() == owner) {
            return readArgument(Arrays.asList(owner.getTypeParameters()).indexOf(declared));
        }
        return read(declared);
    }

    /** Reads a part of the value that is being read, whose type is that value's type argument with this index. */
    @Nullable
    Object readArgument(int index) {
        Type[] arguments = current != null && depth == in.depth() ? current.getActualTypeArguments() : new Type[0];
        if (index < 0 || index >= arguments.length) {
            return in.readObject();
        }
        Type declared = arguments[index] instanceof WildcardType any ? any.getUpperBounds()[0] : arguments[index];
        Object value = read(declared);
        Type raw = declared instanceof ParameterizedType generic ? generic.getRawType() : declared;
        if (value == null || !(raw instanceof Class<?> expected)) {
            return value;
        }
        Object fitted = widen(value, expected);
        if (fitted == null) {
            throw new CodecException("The data holds a " + value.getClass().getTypeName() + " in what is now a "
                    + current + ". Change the type back, or give the field a new name and start it empty with"
                    + " JobConfig.dropField.");
        }
        return fitted;
    }

    private @Nullable Object read(Type declared) {
        if (!(declared instanceof ParameterizedType generic)) {
            return in.readObject();
        }
        ParameterizedType outer = current;
        int outerDepth = depth;
        current = generic;
        depth = in.depth() + 1;
        try {
            return in.readObject();
        } finally {
            current = outer;
            depth = outerDepth;
        }
    }
}
