package dev.penstock.jdbc;

import dev.penstock.codec.StoredName;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/**
 * Puts the values of a split column on a line of whole numbers, in order: numbers as they are, dates by day, times by second.
 * Servers also have values that are not on it, such as NaN, infinity and 2026-00-00. Those sort somewhere, so each is in one range,
 * but they are never a bound.
 */
@StoredName("jdbc.Scale")
enum Scale {
    INTEGER,
    DECIMAL,
    DATE,
    TIMESTAMP,
    ZONED_TIMESTAMP;

    /** Stands for the point of a value that is not on the scale. */
    static final long NO_POINT = Long.MIN_VALUE;

    private static final long FIRST_DAY = LocalDate.of(1, 1, 1).toEpochDay();
    private static final long LAST_DAY = LocalDate.of(9999, 12, 31).toEpochDay();
    private static final long SECONDS_PER_DAY = 86_400;

    static @Nullable Scale of(Column column) {
        return switch (column.type()) {
            case Types.NUMERIC, Types.DECIMAL -> DECIMAL;
            case Types.DATE -> DATE;
            case Types.TIMESTAMP, Types.TIMESTAMP_WITH_TIMEZONE -> column.hasZone() ? ZONED_TIMESTAMP : TIMESTAMP;
            default -> column.isWholeNumber() ? INTEGER : null;
        };
    }

    /** The class that values are read as. */
    Class<?> type() {
        return switch (this) {
            case INTEGER -> Long.class;
            case DECIMAL -> BigDecimal.class;
            case DATE -> LocalDate.class;
            case TIMESTAMP, ZONED_TIMESTAMP -> Instant.class;
        };
    }

    long firstPoint() {
        return switch (this) {
            case INTEGER, DECIMAL -> NO_POINT + 1;
            case DATE -> FIRST_DAY;
            case TIMESTAMP, ZONED_TIMESTAMP -> FIRST_DAY * SECONDS_PER_DAY;
        };
    }

    long lastPoint() {
        return switch (this) {
            case INTEGER, DECIMAL -> Long.MAX_VALUE;
            case DATE -> LAST_DAY;
            case TIMESTAMP, ZONED_TIMESTAMP -> LAST_DAY * SECONDS_PER_DAY;
        };
    }

    /** The greatest point that is not above the value in the current row, or {@link #NO_POINT}. */
    long pointOf(ResultSet row, Getter column) {
        try {
            Object value = column.get(row);
            long point = value == null ? NO_POINT : pointOf(value);
            return point >= firstPoint() && point <= lastPoint() ? point : NO_POINT;
        } catch (SQLException | ArithmeticException | IllegalArgumentException | DateTimeException notOnTheScale) {
            return NO_POINT;
        }
    }

    private long pointOf(Object value) {
        return switch (this) {
            case INTEGER -> (Long) value;
            case DECIMAL -> ((BigDecimal) value).setScale(0, RoundingMode.FLOOR).longValueExact();
            case DATE -> ((LocalDate) value).toEpochDay();
            case TIMESTAMP, ZONED_TIMESTAMP -> ((Instant) value).getEpochSecond();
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
}
