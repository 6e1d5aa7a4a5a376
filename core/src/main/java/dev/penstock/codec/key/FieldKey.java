package dev.penstock.codec.key;

import static java.lang.invoke.MethodType.methodType;

import dev.penstock.codec.Fields;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Field;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** A record or plain class as a key: the fields that its {@code equals} compares, in the order of their names. */
final class FieldKey implements KeyShape {
    private final Class<?> type;
    private final List<Field> fields;

    // Threads race on these harmlessly: at worst the handles are built twice.
    private int calls;
    private @Nullable MethodHandle hasher;
    private @Nullable MethodHandle comparer;

    FieldKey(Class<?> type) {
        if (Fields.isJdk(type)) {
            throw KeyShape.refusal(type, "it is not one of the JDK's value types");
        }
        this.type = type;
        this.fields = EqualsAnalysis.comparedFields(type);
        for (Field field : fields) {
            if (!field.trySetAccessible()) {
                throw KeyShape.refusal(
                        type,
                        "its package is closed to Penstock. If the module is yours, add \"opens "
                                + field.getDeclaringClass().getPackageName() + ";\" to it");
            }
        }
    }

    @Override
    public long hash(Object key) {
        try {
            MethodHandle handle = hasher;
            return Keys.mix(handle != null ? (long) handle.invokeExact(key) : hashByReflection(key));
        } catch (RuntimeException | Error e) {
            throw e;
        } catch (Throwable e) {
            throw new IllegalStateException("Cannot read the fields of " + type.getName(), e);
        }
    }

    @Override
    public boolean equal(Object key, Object other) {
        if (other.getClass() != type) {
            // Only the class knows whether it equals its subclasses.
            return KeyShape.of(other.getClass()) instanceof FieldKey shape
                    && shape.fields.equals(fields)
                    && key.equals(other);
        }
        try {
            MethodHandle handle = comparer;
            return handle != null ? (boolean) handle.invokeExact(key, other) : equalByReflection(key, other);
        } catch (RuntimeException | Error e) {
            throw e;
        } catch (Throwable e) {
            throw new IllegalStateException("Cannot read the fields of " + type.getName(), e);
        }
    }

    /** Primitives and strings are left out, since a change of such a field is dealt with as it is read. */
    @Override
    public void forEachPart(Object key, BiConsumer<Object, @Nullable Object> action) {
        try {
            for (Field field : fields) {
                if (!field.getType().isPrimitive() && field.getType() != String.class) {
                    action.accept(field, field.get(key));
                }
            }
        } catch (IllegalAccessException e) {
            throw new IllegalStateException("Cannot read the fields of " + type.getName(), e);
        }
    }

    private long hashByReflection(Object key) throws ReflectiveOperationException {
        countCall();
        long hash = Hashing.FIELDS;
        for (Field field : fields) {
            hash = Hashing.step(hash, Keys.hash(field.get(key)));
        }
        return hash;
    }

    private boolean equalByReflection(Object key, Object other) throws ReflectiveOperationException {
        countCall();
        for (Field field : fields) {
            if (!Keys.equal(field.get(key), field.get(other))) {
                return false;
            }
        }
        return true;
    }

    private void countCall() throws ReflectiveOperationException {
        if (++calls == Fields.REFLECTIVE_CALLS) {
            link();
        }
    }

    private void link() throws ReflectiveOperationException {
        MethodHandles.Lookup lookup = MethodHandles.lookup();
        MethodHandle step = lookup.findStatic(Hashing.class, "step", methodType(long.class, long.class, long.class));
        MethodHandle hash =
                MethodHandles.dropArguments(MethodHandles.constant(long.class, Hashing.FIELDS), 0, Object.class);
        MethodHandle unequal = answer(false);
        MethodHandle equal = answer(true);
        for (Field field : fields) {
            Class<?> held = widened(field.getType());
            MethodHandle getter = lookup.unreflectGetter(field).asType(methodType(held, Object.class));

            MethodHandle hashOfField = MethodHandles.filterReturnValue(
                    getter, lookup.findStatic(FieldKey.class, "hashOf", methodType(long.class, held)));
            hash = MethodHandles.foldArguments(MethodHandles.filterArguments(step, 1, hashOfField), hash);

            MethodHandle same = lookup.findStatic(FieldKey.class, "same", methodType(boolean.class, held, held));
            equal = MethodHandles.guardWithTest(equal, MethodHandles.filterArguments(same, 0, getter, getter), unequal);
        }
        hasher = hash;
        comparer = equal;
    }

    private static MethodHandle answer(boolean value) {
        return MethodHandles.dropArguments(MethodHandles.constant(boolean.class, value), 0, Object.class, Object.class);
    }

    private static Class<?> widened(Class<?> type) {
        if (type == boolean.class || type == String.class) {
            return type;
        }
        if (type == double.class || type == float.class) {
            return double.class;
        }
        return type.isPrimitive() ? long.class : Object.class;
    }

    static long hashOf(long value) {
        return Keys.mix(value);
    }

    static long hashOf(double value) {
        return Hashing.ofDouble(value);
    }

    static long hashOf(boolean value) {
        return Hashing.ofBoolean(value);
    }

    static long hashOf(@Nullable String value) {
        return Hashing.ofString(value);
    }

    static long hashOf(@Nullable Object value) {
        return Keys.hash(value);
    }

    static boolean same(long a, long b) {
        return a == b;
    }

    static boolean same(double a, double b) {
        return Double.compare(a, b) == 0;
    }

    static boolean same(boolean a, boolean b) {
        return a == b;
    }

    static boolean same(@Nullable String a, @Nullable String b) {
        return a == null ? b == null : a.equals(b);
    }

    static boolean same(@Nullable Object a, @Nullable Object b) {
        return Keys.equal(a, b);
    }
}
