package dev.penstock.codec;

import java.lang.invoke.MethodType;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.InaccessibleObjectException;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The fields of a record or plain class as it is today, and the way to build an instance from their values. */
final class ClassLayout {
    private static final ClassValue<ClassLayout> BY_CLASS = new ClassValue<>() {
        @Override
        protected ClassLayout computeValue(Class<?> type) {
            Encodable.check(type);
            try {
                return new ClassLayout(type);
            } catch (ReflectiveOperationException | InaccessibleObjectException e) {
                throw CodecException.unsupported(type, "it is closed to reflection (" + e.getMessage() + ")");
            }
        }
    };

    /** Stands for the value of a field that the data does not have. */
    private static final Object ABSENT = new Object();

    private final Class<?> type;
    private final List<Field> fields;
    private final List<StoredField> storedFields = new ArrayList<>();
    private final Class<?>[] boxedTypes;
    private final Constructor<?> constructor;

    /** For each parameter of the constructor, the index of its field. Only a record's constructor has any. */
    private final int[] parameterFields;

    // Threads race on these harmlessly: at worst the codec is linked twice.
    private int calls;
    private @Nullable LinkedCodec linked;

    private ClassLayout(Class<?> type) throws ReflectiveOperationException {
        this.type = type;
        fields = Fields.of(type);
        boxedTypes = new Class<?>[fields.size()];
        for (int i = 0; i < fields.size(); i++) {
            Field field = fields.get(i);
            field.setAccessible(true);
            boxedTypes[i] = MethodType.methodType(field.getType()).wrap().returnType();
            int hiders = 0;
            while (i + hiders + 1 < fields.size()
                    && fields.get(i + hiders + 1).getName().equals(field.getName())) {
                hiders++;
            }
            storedFields.add(StoredField.of("super.".repeat(hiders) + field.getName(), field.getType()));
        }
        RecordComponent[] components = type.isRecord() ? type.getRecordComponents() : new RecordComponent[0];
        Class<?>[] parameterTypes = new Class<?>[components.length];
        parameterFields = new int[components.length];
        for (int i = 0; i < components.length; i++) {
            parameterTypes[i] = components[i].getType();
            parameterFields[i] = indexOf(components[i].getName());
        }
        constructor = findConstructor(type, parameterTypes);
        constructor.setAccessible(true);
    }

    static ClassLayout of(Class<?> type) {
        return BY_CLASS.get(type);
    }

    private static Constructor<?> findConstructor(Class<?> type, Class<?>[] parameterTypes)
            throws ReflectiveOperationException {
        try {
            return type.getDeclaredConstructor(parameterTypes);
        } catch (NoSuchMethodException e) {
            // The JDK exports this factory for serialization libraries. Naming it in source draws a compiler warning.
            Class<?> factory = Class.forName("sun.reflect.ReflectionFactory");
            return (Constructor<?>) factory.getMethod("newConstructorForSerialization", Class.class, Constructor.class)
                    .invoke(
                            factory.getMethod("getReflectionFactory").invoke(null),
                            type,
                            Object.class.getConstructor());
        }
    }

    Class<?> type() {
        return type;
    }

    List<Field> fields() {
        return fields;
    }

    List<StoredField> storedFields() {
        return storedFields;
    }

    /** The index of the field with a stored name, or -1. */
    int indexOf(String name) {
        int index = storedFields.size() - 1;
        while (index >= 0 && !storedFields.get(index).name().equals(name)) {
            index--;
        }
        return index;
    }

    /** Counts a use of the class, and returns its fast codec once it has earned one. */
    @Nullable
    LinkedCodec linkedIfHot() throws ReflectiveOperationException {
        if (linked == null && ++calls == Fields.REFLECTIVE_CALLS && fields.size() <= LinkedCodec.MAX_FIELDS) {
            linked = LinkedCodec.link(this, constructor, parameterFields);
        }
        return linked;
    }

    /** Returns a value as a field can hold it, widened if it is a narrower number. */
    @Nullable
    Object fit(int index, @Nullable Object value) {
        Object fitted = value == null ? null : DeclaredTypes.widen(value, boxedTypes[index]);
        if (value == null ? !fields.get(index).getType().isPrimitive() : fitted != null) {
            return fitted;
        }
        throw new CodecException("The field " + fields.get(index).getName() + " of " + type.getName() + " has the type "
                + fields.get(index).getType().getTypeName() + ", but the data holds "
                + (value == null ? "null" : "a " + value.getClass().getTypeName())
                + ". Change the type back, or give the field a new name and start it empty with JobConfig.dropField.");
    }

    /** A value for each field, all absent, to fill in and pass to {@link #build}. */
    @Nullable
    Object[] absentValues() {
        @Nullable Object[] values = new Object[fields.size()];
        Arrays.fill(values, ABSENT);
        return values;
    }

    Object build(@Nullable Object[] values) throws ReflectiveOperationException {
        @Nullable Object[] arguments = new Object[parameterFields.length];
        for (int i = 0; i < arguments.length; i++) {
            Object value = values[parameterFields[i]];
            arguments[i] =
                    value == ABSENT ? zeroOf(fields.get(parameterFields[i]).getType()) : value;
        }
        Object instance = constructor.newInstance(arguments);
        if (!type.isRecord()) {
            for (int i = 0; i < values.length; i++) {
                if (values[i] != ABSENT) {
                    fields.get(i).set(instance, values[i]);
                }
            }
        }
        return instance;
    }

    static @Nullable Object zeroOf(Class<?> type) {
        return Array.get(Array.newInstance(type, 1), 0);
    }
}
