package dev.penstock.codec;

import static java.lang.invoke.MethodHandles.dropArguments;
import static java.lang.invoke.MethodHandles.filterArguments;
import static java.lang.invoke.MethodHandles.foldArguments;
import static java.lang.invoke.MethodHandles.insertArguments;
import static java.lang.invoke.MethodHandles.permuteArguments;
import static java.lang.invoke.MethodType.methodType;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.UndeclaredThrowableException;
import org.jspecify.annotations.Nullable;

/**
 * The fast path of {@link ObjectType}: all fields of a class in one method handle for each direction, which the JIT
 * compiler turns into straight code with no boxing.
 *
 * @param writer takes an encoder and a value
 * @param reader takes a decoder and returns a value
 */
record LinkedCodec(MethodHandle writer, MethodHandle reader) {
    /** A method handle takes at most 255 arguments, and a long counts twice. */
    static final int MAX_FIELDS = 120;

    private static final MethodHandles.Lookup LOOKUP = MethodHandles.lookup();

    static LinkedCodec link(ClassLayout layout, Constructor<?> constructor, int[] parameterFields)
            throws ReflectiveOperationException {
        MethodHandle writer = MethodHandles.empty(methodType(void.class, Encoder.class, Object.class));
        for (int i = layout.fields().size() - 1; i >= 0; i--) {
            writer = foldArguments(writer, fieldWriter(layout, i));
        }
        MethodHandle reader = layout.type().isRecord()
                ? recordReader(layout, constructor, parameterFields)
                : plainReader(layout, constructor);
        return new LinkedCodec(writer, reader.asType(methodType(Object.class, Decoder.class)));
    }

    void write(Object value, Encoder out) throws Exception {
        try {
            writer.invokeExact(out, value);
        } catch (Exception | Error e) {
            throw e;
        } catch (Throwable e) {
            throw new UndeclaredThrowableException(e);
        }
    }

    Object read(Decoder in) throws Exception {
        try {
            return (Object) reader.invokeExact(in);
        } catch (Exception | Error e) {
            throw e;
        } catch (Throwable e) {
            throw new UndeclaredThrowableException(e);
        }
    }

    private static MethodHandle recordReader(ClassLayout layout, Constructor<?> constructor, int[] parameterFields)
            throws ReflectiveOperationException {
        int count = parameterFields.length;
        Class<?>[] types = new Class<?>[count];
        MethodHandle[] readers = new MethodHandle[count];
        for (int i = 0; i < count; i++) {
            types[i] = layout.fields().get(i).getType();
            readers[i] = fieldReader(layout, i);
        }
        MethodHandle fromFields = permuteArguments(
                LOOKUP.unreflectConstructor(constructor), methodType(layout.type(), types), parameterFields);
        // Filters run from left to right, and all get the same decoder.
        return permuteArguments(
                filterArguments(fromFields, 0, readers), methodType(layout.type(), Decoder.class), new int[count]);
    }

    private static MethodHandle plainReader(ClassLayout layout, Constructor<?> constructor)
            throws ReflectiveOperationException {
        MethodHandle fill = dropArguments(MethodHandles.identity(Object.class), 1, Decoder.class);
        for (int i = layout.fields().size() - 1; i >= 0; i--) {
            MethodHandle set =
                    filterArguments(LOOKUP.unreflectSetter(layout.fields().get(i)), 1, fieldReader(layout, i));
            fill = foldArguments(fill, set.asType(methodType(void.class, Object.class, Decoder.class)));
        }
        // A constructor made for serialization cannot become a method handle.
        MethodHandle create =
                LOOKUP.findStatic(LinkedCodec.class, "create", methodType(Object.class, Constructor.class));
        return foldArguments(fill, create.bindTo(constructor));
    }

    private static MethodHandle fieldWriter(ClassLayout layout, int index) throws ReflectiveOperationException {
        Field field = layout.fields().get(index);
        Class<?> stored = storedAs(field.getType());
        MethodHandle write = stored.isPrimitive()
                ? LOOKUP.findVirtual(Encoder.class, "write" + methodSuffix(stored), methodType(void.class, stored))
                : insertArguments(
                        LOOKUP.findVirtual(
                                Encoder.class, "writePart", methodType(void.class, Object.class, String.class)),
                        2,
                        "." + layout.storedFields().get(index).name());
        return filterArguments(write, 1, LOOKUP.unreflectGetter(field).asType(methodType(stored, Object.class)));
    }

    private static MethodHandle fieldReader(ClassLayout layout, int index) throws ReflectiveOperationException {
        Class<?> type = layout.fields().get(index).getType();
        Class<?> stored = storedAs(type);
        MethodHandle read = stored.isPrimitive()
                ? LOOKUP.findVirtual(Decoder.class, "read" + methodSuffix(stored), methodType(stored))
                : insertArguments(
                        LOOKUP.findStatic(
                                LinkedCodec.class,
                                "readReference",
                                methodType(Object.class, ClassLayout.class, int.class, Class.class, Decoder.class)),
                        0,
                        layout,
                        index,
                        type);
        return MethodHandles.explicitCastArguments(read, methodType(type, Decoder.class));
    }

    private static Class<?> storedAs(Class<?> type) {
        if (type == float.class || type == double.class) {
            return double.class;
        }
        return type == boolean.class ? type : type.isPrimitive() ? long.class : Object.class;
    }

    private static String methodSuffix(Class<?> stored) {
        return stored == long.class ? "VarLong" : stored == double.class ? "Double" : "Boolean";
    }

    static Object create(Constructor<?> constructor) throws ReflectiveOperationException {
        return constructor.newInstance();
    }

    static @Nullable Object readReference(ClassLayout layout, int index, Class<?> type, Decoder in) {
        try {
            Object value = in.readField(layout, index);
            return type.isInstance(value) ? value : layout.fit(index, value);
        } catch (CodecException e) {
            throw e.at("." + layout.storedFields().get(index).name());
        }
    }
}
