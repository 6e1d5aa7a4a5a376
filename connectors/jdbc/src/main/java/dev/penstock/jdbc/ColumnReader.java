package dev.penstock.jdbc;

import static java.util.Objects.requireNonNullElse;

import java.lang.invoke.MethodType;
import java.lang.reflect.Array;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.sql.ResultSet;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.time.DateTimeException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads one column as one type, and names the column and the value that do not fit. A primitive takes no null. */
final class ColumnReader {
    /** The column of an array's result that holds its elements. */
    private static final int ELEMENTS = 2;

    private final Dialect dialect;
    private final Column column;
    private final Class<?> type;
    private final Getter getter;

    ColumnReader(Dialect dialect, Column column, Type type) throws SQLException {
        this.dialect = dialect;
        this.column = column;
        this.type = classOf(type);
        if (!Parameters.isArray(this.type)) {
            this.getter = dialect.getter(
                    column, MethodType.methodType(this.type).wrap().returnType());
        } else if (dialect.hasArrays()) {
            Type element = type instanceof ParameterizedType generic
                    ? generic.getActualTypeArguments()[0]
                    : requireNonNullElse(this.type.getComponentType(), Object.class);
            this.getter = row -> array(row.getArray(column.index()), element);
        } else {
            throw new IllegalArgumentException("The source cannot read " + column.label() + ": " + dialect.noArrays());
        }
    }

    private static Class<?> classOf(Type type) {
        Type raw = type instanceof ParameterizedType generic ? generic.getRawType() : type;
        return raw instanceof Class<?> known ? known : Object.class;
    }

    @Nullable
    Object read(ResultSet row) throws SQLException {
        return type.isPrimitive() ? readRequired(row) : readOptional(row);
    }

    Object readRequired(ResultSet row) throws SQLException {
        Object value = readOptional(row);
        if (value == null) {
            throw new SQLDataException("Column " + column.label() + " is NULL, which this " + type.getSimpleName()
                    + " cannot be. Use a field that can be null, or COALESCE in the query.");
        }
        return value;
    }

    private @Nullable Object readOptional(ResultSet row) throws SQLException {
        try {
            return getter.get(row);
        } catch (SQLException | ArithmeticException | IllegalArgumentException | DateTimeException e) {
            throw new SQLDataException(
                    "\"" + row.getString(column.index()) + "\" in column " + column.label() + " cannot be read as "
                            + type.getSimpleName() + ": " + e.getMessage(),
                    e);
        }
    }

    private @Nullable Object array(java.sql.@Nullable Array array, Type elementType) throws SQLException {
        if (array == null) {
            return null;
        }
        List<@Nullable Object> elements = new ArrayList<>();
        try (ResultSet rows = array.getResultSet()) {
            ColumnReader reader = null;
            while (rows.next()) {
                if (reader == null) {
                    reader = new ColumnReader(dialect, Column.of(rows.getMetaData(), ELEMENTS), elementType);
                }
                elements.add(reader.read(rows));
            }
        }
        return collect(elements);
    }

    private Object collect(List<@Nullable Object> elements) {
        if (type.isInstance(elements)) {
            return elements;
        } else if (type.isAssignableFrom(LinkedHashSet.class)) {
            return new LinkedHashSet<>(elements);
        } else if (!type.isArray()) {
            throw new IllegalArgumentException("an array is read as a List, a Set or an array");
        }
        Object array = Array.newInstance(type.getComponentType(), elements.size());
        for (int i = 0; i < elements.size(); i++) {
            Array.set(array, i, elements.get(i));
        }
        return array;
    }
}
