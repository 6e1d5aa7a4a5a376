package dev.penstock.jdbc;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads one column of a result's current row. It gives null for NULL, and throws rather than change a value. */
@FunctionalInterface
interface Getter {
    @Nullable
    Object get(ResultSet row) throws SQLException;

    static Getter text(Column column) {
        return row -> row.getString(column.index());
    }

    /** Converts each value that is not null. */
    default Getter then(Function<Object, Object> convert) {
        return row -> {
            Object value = get(row);
            return value == null ? null : convert.apply(value);
        };
    }
}
