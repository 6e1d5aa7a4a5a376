package dev.penstock.jdbc;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The getters that need no more than JDBC. */
final class Getters {
    private static final Set<String> TRUE = Set.of("true", "t", "yes", "y", "on", "1");
    private static final Set<String> FALSE = Set.of("false", "f", "no", "n", "off", "0");

    private Getters() {}

    @SuppressWarnings({"unchecked", "rawtypes"})
    static Getter standard(Column column, Class<?> type) {
        int index = column.index();
        if (type == String.class) {
            return Getter.text(column);
        } else if (type == Long.class && column.isWholeNumber()) {
            return row -> unlessNull(row.getLong(index), row);
        } else if (type == Double.class && !column.isText()) {
            return row -> unlessNull(row.getDouble(index), row);
        } else if (type == Float.class && !column.isText()) {
            return number(standard(column, Double.class), type);
        } else if (type == Integer.class && column.isWholeNumber()) {
            return number(standard(column, Long.class), type);
        } else if (Number.class.isAssignableFrom(type)) {
            return number(column.isText() ? Getter.text(column) : row -> row.getBigDecimal(index), type);
        } else if (type == Boolean.class) {
            return column.isText()
                    ? Getter.text(column).then(Getters::truth)
                    : row -> unlessNull(row.getBoolean(index), row);
        } else if (type == byte[].class) {
            return row -> row.getBytes(index);
        } else if (type == Character.class) {
            return Getter.text(column).then(text -> character((String) text));
        } else if (type.isEnum()) {
            return Getter.text(column).then(name -> Enum.valueOf((Class) type, (String) name));
        } else if (type == Instant.class || type == OffsetDateTime.class || type == ZonedDateTime.class) {
            return Times.getter(
                    column.hasZone() ? row -> row.getObject(index, OffsetDateTime.class) : utc(index), type);
        }
        return type == Object.class ? row -> row.getObject(index) : row -> row.getObject(index, type);
    }

    private static Getter utc(int index) {
        Getter wallClock = row -> row.getObject(index, LocalDateTime.class);
        return wallClock.then(time -> ((LocalDateTime) time).atOffset(ZoneOffset.UTC));
    }

    private static @Nullable Object unlessNull(Object value, ResultSet row) throws SQLException {
        return row.wasNull() ? null : value;
    }

    /** Turns numbers of any class, or their text, into one class. Only a {@code double} or {@code float} may round. */
    static Getter number(Getter values, Class<?> type) {
        if (type == Long.class) {
            return values.then(Getters::whole);
        } else if (type == Integer.class) {
            return values.then(value -> Math.toIntExact(whole(value)));
        } else if (type == Short.class) {
            return values.then(value -> decimal(value).shortValueExact());
        } else if (type == Byte.class) {
            return values.then(value -> decimal(value).byteValueExact());
        } else if (type == BigInteger.class) {
            return values.then(value -> decimal(value).toBigIntegerExact());
        } else if (type == Double.class) {
            return values.then(Getters::real);
        } else if (type == Float.class) {
            return values.then(value -> single(real(value)));
        }
        return values.then(Getters::decimal);
    }

    private static long whole(Object value) {
        return value instanceof Long || value instanceof Integer
                ? ((Number) value).longValue()
                : decimal(value).longValueExact();
    }

    private static double real(Object value) {
        if (value instanceof Number number) {
            return number.doubleValue();
        }
        String text = value.toString();
        return text.matches("NaN|[+-]?Infinity")
                ? Double.parseDouble(text)
                : decimal(value).doubleValue();
    }

    private static float single(double value) {
        if (Double.isFinite(value) && Float.isInfinite((float) value)) {
            throw new ArithmeticException("it is too large");
        }
        return (float) value;
    }

    private static BigDecimal decimal(Object value) {
        try {
            return value instanceof BigDecimal number
                    ? number
                    : new BigDecimal(value.toString().strip());
        } catch (NumberFormatException e) {
            throw new IllegalArgumentException("it is not a number", e);
        }
    }

    /** A number is true unless it is 0, as in SQL. */
    static boolean truth(Object value) {
        if (value instanceof Number number) {
            return number.doubleValue() != 0;
        }
        String word = value.toString().strip().toLowerCase(Locale.ROOT);
        if (!TRUE.contains(word) && !FALSE.contains(word)) {
            throw new IllegalArgumentException("it is neither true nor false");
        }
        return TRUE.contains(word);
    }

    private static char character(String text) {
        if (text.length() != 1) {
            throw new IllegalArgumentException("it is not one character");
        }
        return text.charAt(0);
    }
}
