package dev.penstock.jdbc;

import dev.penstock.codec.StoredName;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;

/** Puts the values of a split column on a line of whole numbers, in order: numbers as they are, dates by day, times by second. */
@StoredName("jdbc.Scale")
enum Scale {
    INTEGER,
    DECIMAL,
    DATE,
    TIMESTAMP,
    ZONED_TIMESTAMP;

    static Scale of(ResultSetMetaData columns, int column, String name) throws SQLException {
        int type = columns.getColumnType(column);
        String typeName = columns.getColumnTypeName(column);
        return switch (type) {
            case Types.TINYINT, Types.SMALLINT, Types.INTEGER, Types.BIGINT -> INTEGER;
            case Types.NUMERIC, Types.DECIMAL -> DECIMAL;
            case Types.DATE -> DATE;
            case Types.TIMESTAMP, Types.TIMESTAMP_WITH_TIMEZONE ->
                Parameters.hasZone(type, typeName) ? ZONED_TIMESTAMP : TIMESTAMP;
            default ->
                throw new IllegalArgumentException("The source cannot split on " + name + ", which is of type "
                        + typeName + ". Choose an integer, decimal, date or timestamp column.");
        };
    }

    /** The greatest point that is not above the value in the current row, which is not null. */
    long pointOf(ResultSet row, int column) throws SQLException {
        return switch (this) {
            case INTEGER -> row.getLong(column);
            case DECIMAL ->
                row.getBigDecimal(column)
                        .setScale(0, RoundingMode.FLOOR)
                        .max(BigDecimal.valueOf(Long.MIN_VALUE))
                        .min(BigDecimal.valueOf(Long.MAX_VALUE))
                        .longValueExact();
            case DATE -> row.getObject(column, LocalDate.class).toEpochDay();
            case TIMESTAMP -> row.getObject(column, LocalDateTime.class).toEpochSecond(ZoneOffset.UTC);
            case ZONED_TIMESTAMP -> row.getObject(column, OffsetDateTime.class).toEpochSecond();
        };
    }

    Object valueAt(long point) {
        return switch (this) {
            case INTEGER, DECIMAL -> point;
            case DATE -> LocalDate.ofEpochDay(point);
            case TIMESTAMP -> LocalDateTime.ofEpochSecond(point, 0, ZoneOffset.UTC);
            case ZONED_TIMESTAMP -> Instant.ofEpochSecond(point).atOffset(ZoneOffset.UTC);
        };
    }

    /** Whether a point can be a bound. The date {@code infinity} has a point, but its neighbours are no dates. */
    boolean isFinite(long point) {
        long limit = this == DATE ? 1_000_000L : 86_400_000_000L;
        return this == INTEGER || this == DECIMAL || (point > -limit && point < limit);
    }
}
