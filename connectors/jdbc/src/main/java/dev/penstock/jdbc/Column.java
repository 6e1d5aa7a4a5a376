package dev.penstock.jdbc;

import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.util.Objects;

/**
 * A column of a result, as its driver describes it.
 *
 * @param index counted from 1
 * @param type one of {@link Types}
 */
record Column(int index, String label, int type, String typeName) {
    static Column of(ResultSetMetaData columns, int index) throws SQLException {
        return new Column(
                index,
                columns.getColumnLabel(index),
                columns.getColumnType(index),
                Objects.toString(columns.getColumnTypeName(index), ""));
    }

    boolean isWholeNumber() {
        return type == Types.TINYINT || type == Types.SMALLINT || type == Types.INTEGER || type == Types.BIGINT;
    }

    boolean isText() {
        return switch (type) {
            case Types.CHAR, Types.VARCHAR, Types.LONGVARCHAR, Types.NCHAR, Types.NVARCHAR, Types.LONGNVARCHAR -> true;
            default -> false;
        };
    }

    boolean hasZone() {
        return Times.hasZone(type, typeName);
    }
}
