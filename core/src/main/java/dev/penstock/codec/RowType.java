package dev.penstock.codec;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A record or plain class as a row of named values, for connectors that map it to columns or keys. */
public final class RowType<T> {
    private static final ClassValue<RowType<?>> BY_CLASS = new ClassValue<>() {
        @Override
        protected RowType<?> computeValue(Class<?> type) {
            return new RowType<>(type);
        }
    };

    /** A field of the class. */
    public record Column(String name, Class<?> type, Type genericType) {}

    private final Class<T> type;
    private final ClassLayout layout;
    private final List<Field> fields;
    private final List<Column> columns;
    private final int[] layoutIndexes;
    private final @Nullable Object[] initialValues;
    private final @Nullable MethodHandle recordConstructor;

    private RowType(Class<T> type) {
        this.type = type;
        layout = ClassLayout.of(type);
        List<Field> declared = new ArrayList<>();
        for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
            declared.addAll(0, List.of(owner.getDeclaredFields()));
        }
        fields = layout.fields().stream()
                .sorted(Comparator.comparingInt(declared::indexOf))
                .toList();
        columns = fields.stream()
                .map(field -> new Column(field.getName(), field.getType(), field.getGenericType()))
                .toList();
        layoutIndexes = fields.stream().mapToInt(layout.fields()::indexOf).toArray();
        recordConstructor = type.isRecord() ? spreadingConstructor(type, fields) : null;
        initialValues = type.isRecord()
                ? fields.stream().map(Field::getType).map(ClassLayout::zeroOf).toArray()
                : layout.absentValues();
    }

    private static MethodHandle spreadingConstructor(Class<?> type, List<Field> fields) {
        try {
            var constructor = type.getDeclaredConstructor(
                    fields.stream().map(Field::getType).toArray(Class<?>[]::new));
            constructor.setAccessible(true);
            MethodHandle handle =
                    MethodHandles.lookup().unreflectConstructor(constructor).asFixedArity();
            return handle.asType(handle.type().generic()).asSpreader(Object[].class, fields.size());
        } catch (ReflectiveOperationException e) {
            throw new IllegalArgumentException("Cannot call the constructor of " + type.getName(), e);
        }
    }

    /** Whether the class is a record or plain class of the user's, and so may have a row type. */
    public static boolean describes(Class<?> type) {
        return !Fields.isJdk(type) && !Enum.class.isAssignableFrom(type) && !Modifier.isAbstract(type.getModifiers());
    }

    /** Describes a record or plain class. Static and transient fields are left out. */
    @SuppressWarnings("unchecked")
    public static <T> RowType<T> of(Class<T> type) {
        if (!describes(type)) {
            throw new IllegalArgumentException(
                    type.getTypeName() + " has no fields to match with columns. Use a record or a plain class.");
        }
        return (RowType<T>) BY_CLASS.get(type);
    }

    /** What remains of a name without case, spaces and punctuation: {@code Unit Price} gives {@code unitprice}. */
    public static String key(String name) {
        StringBuilder key = new StringBuilder();
        Normalizer.normalize(name, Normalizer.Form.NFKC)
                .codePoints()
                .filter(c -> Character.isLetterOrDigit(c)
                        || Character.getType(c) == Character.NON_SPACING_MARK
                        || Character.getType(c) == Character.COMBINING_SPACING_MARK)
                .forEach(c -> key.appendCodePoint(Character.toLowerCase(Character.toUpperCase(c))));
        return key.toString();
    }

    /** The fields in the order of their declaration, inherited ones first. */
    public List<Column> columns() {
        return columns;
    }

    /** For each field the index of its column, as in {@link #find}. A field without a column is refused. */
    public int[] match(List<String> columnNames) {
        int[] indexes = find(columnNames);
        for (int i = 0; i < indexes.length; i++) {
            if (indexes[i] < 0) {
                throw new IllegalArgumentException(
                        "No column matches the field " + columns.get(i).name() + " of " + type.getSimpleName()
                                + ". The columns are " + columnNames + ".");
            }
        }
        return indexes;
    }

    /**
     * For each field the index of the column with its exact name, or else with its {@link #key}, or else -1. A field
     * that two columns match equally well is refused.
     */
    public int[] find(List<String> columnNames) {
        List<String> keys = columnNames.stream().map(RowType::key).toList();
        int[] indexes = new int[columns.size()];
        for (int i = 0; i < indexes.length; i++) {
            String name = columns.get(i).name();
            boolean exact = columnNames.contains(name);
            List<String> candidates = exact ? columnNames : keys;
            String wanted = exact ? name : key(name);
            indexes[i] = candidates.indexOf(wanted);
            int last = candidates.lastIndexOf(wanted);
            if (last != indexes[i]) {
                throw new IllegalArgumentException("The columns \"" + columnNames.get(indexes[i]) + "\" and \""
                        + columnNames.get(last) + "\" both match the field " + name + " of " + type.getSimpleName()
                        + ". Rename one of them.");
            }
        }
        return indexes;
    }

    /** An array to fill in for {@link #create}. A field that is left out is zero or null, or as a plain class initializes it. */
    public @Nullable Object[] newValues() {
        return initialValues.clone();
    }

    /** Builds an item from a value for each of the {@link #columns}. It throws what the constructor throws. */
    public T create(@Nullable Object[] values) throws Exception {
        if (recordConstructor == null) {
            @Nullable Object[] byName = new Object[values.length];
            for (int i = 0; i < values.length; i++) {
                byName[layoutIndexes[i]] = values[i];
            }
            return type.cast(layout.build(byName));
        }
        try {
            return type.cast((Object) recordConstructor.invokeExact(values));
        } catch (Exception | Error e) {
            throw e;
        } catch (Throwable e) {
            throw new IllegalStateException(e);
        }
    }

    /** The value of one of the {@link #columns}. */
    public @Nullable Object get(T item, int field) {
        try {
            return fields.get(field).get(item);
        } catch (IllegalAccessException e) {
            throw new IllegalStateException("Cannot read " + fields.get(field), e);
        }
    }
}
