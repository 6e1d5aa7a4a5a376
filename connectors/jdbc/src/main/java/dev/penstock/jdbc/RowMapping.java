package dev.penstock.jdbc;

import dev.penstock.codec.RowType;
import dev.penstock.function.Fn;
import java.io.Serializable;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** Makes the function that turns a result's current row into an item, once the columns are known. */
@FunctionalInterface
interface RowMapping<T> extends Serializable {
    Fn<ResultSet, ? extends @Nullable T> forColumns(Dialect dialect, ResultSetMetaData columns) throws SQLException;

    static <T> RowMapping<T> to(Class<T> type) {
        return RowType.describes(type)
                ? (dialect, columns) -> toFields(dialect, columns, RowType.of(type))
                : (dialect, columns) -> toValue(dialect, columns, type);
    }

    private static <T> Fn<ResultSet, T> toFields(Dialect dialect, ResultSetMetaData columns, RowType<T> type)
            throws SQLException {
        int[] indexes = type.match(Names.of(columns));
        ColumnReader[] readers = new ColumnReader[indexes.length];
        for (int i = 0; i < readers.length; i++) {
            readers[i] = new ColumnReader(
                    dialect,
                    Column.of(columns, indexes[i] + 1),
                    typeOf(type.columns().get(i)));
        }
        @Nullable Object[] values = new Object[readers.length];
        return row -> {
            for (int i = 0; i < readers.length; i++) {
                values[i] = readers[i].read(row);
            }
            return type.create(values);
        };
    }

    private static Type typeOf(RowType.Column field) {
        return field.genericType() instanceof ParameterizedType ? field.genericType() : field.type();
    }

    @SuppressWarnings("unchecked") // The class may be a primitive one, which cannot cast.
    private static <T> Fn<ResultSet, T> toValue(Dialect dialect, ResultSetMetaData columns, Class<T> type)
            throws SQLException {
        if (columns.getColumnCount() != 1) {
            throw new IllegalArgumentException(
                    "A " + type.getSimpleName() + " is read from one column, but the query has " + Names.of(columns)
                            + ". Read a record, or give the source a function.");
        }
        ColumnReader reader = new ColumnReader(dialect, Column.of(columns, 1), type);
        return row -> (T) reader.readRequired(row);
    }
}
