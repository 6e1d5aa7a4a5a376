package dev.penstock.codec;

import static java.util.Objects.requireNonNull;

import java.io.Serializable;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Internal: makes copies that share no mutable part with the original. Whatever cannot change is shared, and so is an object
 * of a class that has no encoding, such as a lambda or a connection. Thread-safe.
 */
public final class Copier implements Serializable {
    private static final Set<Class<?>> IMMUTABLE_JDK_CLASSES = Set.of(
            String.class,
            Long.class,
            Integer.class,
            Double.class,
            Boolean.class,
            Byte.class,
            Short.class,
            Character.class,
            Float.class,
            BigDecimal.class,
            BigInteger.class,
            UUID.class);

    private static final ClassValue<Recipe> RECIPES = new ClassValue<>() {
        @Override
        protected Recipe computeValue(Class<?> type) {
            return recipeFor(type);
        }
    };

    /** Copies the JDK's containers, whose fields are closed to reflection. Threads race on it harmlessly. */
    private transient @Nullable Codecs codecs;

    private enum Way {
        SHARE,
        ARRAY,
        ENCODE,
        /** Field by field, where no field needs a copy of its own. */
        SHALLOW,
        DEEP
    }

    private record Recipe(Way way, List<Field> transients) {
        Recipe(Way way) {
            this(way, List.of());
        }
    }

    /** Returns a copy of a value, or the value itself if nothing in it can change. */
    @SuppressWarnings("unchecked")
    public <T> T copy(T value) throws ReflectiveOperationException {
        return RECIPES.get(value.getClass()).way == Way.SHARE ? value : (T) requireNonNull(copy(value, null));
    }

    /** @param copies the copies of the objects that lead here, so that a cycle ends; null at the root */
    private @Nullable Object copy(@Nullable Object value, @Nullable Map<Object, Object> copies)
            throws ReflectiveOperationException {
        if (value == null) {
            return null;
        }
        Recipe recipe = RECIPES.get(value.getClass());
        if (recipe.way == Way.SHARE) {
            return value;
        }
        Object known = copies == null ? null : copies.get(value);
        if (known != null) {
            return known;
        }
        return switch (recipe.way) {
            case ARRAY -> copyArray(value, copies);
            case ENCODE -> copyOfJdk(value, copies);
            default -> copyFields(value, recipe, copies);
        };
    }

    private Object copyArray(Object array, @Nullable Map<Object, Object> copies) throws ReflectiveOperationException {
        int length = Array.getLength(array);
        Object copy = Array.newInstance(array.getClass().componentType(), length);
        System.arraycopy(array, 0, copy, 0, length);
        if (copy instanceof Object[] elements) {
            Map<Object, Object> path = with(copies, array, copy);
            for (int i = 0; i < length; i++) {
                Array.set(elements, i, copy(elements[i], path));
            }
        }
        return copy;
    }

    private Object copyFields(Object value, Recipe recipe, @Nullable Map<Object, Object> copies)
            throws ReflectiveOperationException {
        ClassLayout layout = ClassLayout.of(value.getClass());
        List<Field> fields = layout.fields();
        @Nullable Object[] parts = layout.absentValues();
        if (value instanceof Record) {
            boolean differs = false;
            for (int i = 0; i < parts.length; i++) {
                Object part = fields.get(i).get(value);
                parts[i] = copy(part, copies);
                differs |= parts[i] != part;
            }
            return differs ? layout.build(parts) : value;
        }
        Object copy = layout.build(parts);
        Map<Object, Object> path = recipe.way == Way.SHALLOW ? null : with(copies, value, copy);
        for (Field field : fields) {
            field.set(copy, copy(field.get(value), path));
        }
        for (Field field : recipe.transients) {
            field.set(copy, field.get(value));
        }
        return copy;
    }

    private Object copyOfJdk(Object value, @Nullable Map<Object, Object> copies) throws ReflectiveOperationException {
        if (value instanceof Map.Entry<?, ?> entry && !(value instanceof AbstractMap.SimpleEntry)) {
            Object key = copy(entry.getKey(), copies);
            Object part = copy(entry.getValue(), copies);
            if (key == entry.getKey() && part == entry.getValue()) {
                return value;
            }
            return new AbstractMap.SimpleImmutableEntry<>(key, part);
        }
        Codecs known = codecs;
        if (known == null) {
            known = new Codecs(requireNonNull(Thread.currentThread().getContextClassLoader()), Map.of(), Map.of());
            codecs = known;
        }
        Schema schema = known.newSchema();
        Encoder out = schema.newEncoder();
        try {
            out.writeObject(value);
            return schema.newDecoder(out.toBytes(), 0, out.size()).read(Object.class);
        } catch (CodecException noEncoding) {
            return value;
        }
    }

    private static Map<Object, Object> with(@Nullable Map<Object, Object> copies, Object original, Object copy) {
        Map<Object, Object> path = copies != null ? copies : new IdentityHashMap<>(4);
        path.put(original, copy);
        return path;
    }

    private static Recipe recipeFor(Class<?> type) {
        if (isImmutable(type, new HashSet<>())) {
            return new Recipe(Way.SHARE);
        } else if (type.isArray()) {
            return new Recipe(Way.ARRAY);
        } else if (Fields.isJdk(type)) {
            return new Recipe(JdkTypes.of(type) == null ? Way.SHARE : Way.ENCODE);
        }
        try {
            boolean shallow =
                    ClassLayout.of(type).fields().stream().allMatch(field -> holdsImmutable(field, new HashSet<>()));
            return new Recipe(shallow ? Way.SHALLOW : Way.DEEP, transientFields(type));
        } catch (CodecException noEncoding) {
            return new Recipe(Way.SHARE);
        }
    }

    private static List<Field> transientFields(Class<?> type) {
        List<Field> transients = new ArrayList<>();
        for (Class<?> owner = type; !Fields.isJdk(owner); owner = owner.getSuperclass()) {
            for (Field field : owner.getDeclaredFields()) {
                int modifiers = field.getModifiers();
                if (Modifier.isTransient(modifiers) && !Modifier.isStatic(modifiers) && field.trySetAccessible()) {
                    transients.add(field);
                }
            }
        }
        return transients;
    }

    /** @param assumed the classes that are being judged, any of which a field may refer back to */
    private static boolean isImmutable(Class<?> type, Set<Class<?>> assumed) {
        if (type.isPrimitive() || Enum.class.isAssignableFrom(type) || !assumed.add(type)) {
            return true;
        } else if (type.isArray() || Fields.isJdk(type)) {
            return IMMUTABLE_JDK_CLASSES.contains(type)
                    || (!type.isArray() && type.getPackageName().equals("java.time"));
        }
        return Fields.of(type).stream()
                .allMatch(field -> Modifier.isFinal(field.getModifiers()) && holdsImmutable(field, assumed));
    }

    /** A field of a class that can be extended may hold a subclass that can change. */
    private static boolean holdsImmutable(Field field, Set<Class<?>> assumed) {
        Class<?> type = field.getType();
        boolean isExact =
                Modifier.isFinal(type.getModifiers()) || type.isEnum() || IMMUTABLE_JDK_CLASSES.contains(type);
        return isExact && isImmutable(type, assumed);
    }
}
