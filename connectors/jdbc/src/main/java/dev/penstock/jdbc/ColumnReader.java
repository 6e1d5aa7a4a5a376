package dev.penstock.jdbc;

import java.lang.invoke.MethodType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.Types;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads one column as one class. It refuses what would change a value: a fraction for an integer, a null for a primitive. */
final class ColumnReader {
    private static final Set<Integer> WHOLE_NUMBERS =
            Set.of(Types.TINYINT, Types.SMALLINT, Types.INTEGER, Types.BIGINT);

    private final int column;
    private final String label;
    private final Class<?> type;
    private final Kind kind;
    private final boolean whole;

    private enum Kind {
        STRING,
        LONG,
        INT,
        SHORT,
        BYTE,
        BIG_INTEGER,
        DOUBLE,
        FLOAT,
        DECIMAL,
        BOOLEAN,
        BYTES,
        CHAR,
        ENUM,
        ZONED_INSTANT,
        UTC_INSTANT,
        ANY,
        OTHER
    }

    private static final Map<Class<?>, Kind> KINDS = Map.ofEntries(
            Map.entry(String.class, Kind.STRING),
            Map.entry(Long.class, Kind.LONG),
            Map.entry(Integer.class, Kind.INT),
            Map.entry(Short.class, Kind.SHORT),
            Map.entry(Byte.class, Kind.BYTE),
            Map.entry(BigInteger.class, Kind.BIG_INTEGER),
            Map.entry(Double.class, Kind.DOUBLE),
            Map.entry(Float.class, Kind.FLOAT),
            Map.entry(BigDecimal.class, Kind.DECIMAL),
            Map.entry(Boolean.class, Kind.BOOLEAN),
            Map.entry(byte[].class, Kind.BYTES),
            Map.entry(Character.class, Kind.CHAR),
            Map.entry(Object.class, Kind.ANY));

    ColumnReader(ResultSetMetaData columns, int column, Class<?> type) throws SQLException {
        this.column = column;
        this.label = columns.getColumnLabel(column);
        this.type = type;
        this.whole = WHOLE_NUMBERS.contains(columns.getColumnType(column));
        if (type == Instant.class) {
            boolean zoned = Parameters.hasZone(columns.getColumnType(column), columns.getColumnTypeName(column));
            this.kind = zoned ? Kind.ZONED_INSTANT : Kind.UTC_INSTANT;
        } else {
            Class<?> boxed = MethodType.methodType(type).wrap().returnType();
            this.kind = type.isEnum() ? Kind.ENUM : KINDS.getOrDefault(boxed, Kind.OTHER);
        }
    }

    @Nullable
    Object read(ResultSet row) throws SQLException {
        return type.isPrimitive() ? readRequired(row) : readOptional(row);
    }

    Object readRequired(ResultSet row) throws SQLException {
        Object value = readOptional(row);
        if (value == null) {
            throw new SQLDataException("Column " + label + " is NULL, which this " + type.getSimpleName()
                    + " cannot be. Use a field that can be null, or COALESCE in the query.");
        }
        return value;
    }

    private @Nullable Object readOptional(ResultSet row) throws SQLException {
        try {
            Object value = convert(row);
            return row.wasNull() ? null : value;
        } catch (SQLException | ArithmeticException | IllegalArgumentException e) {
            throw new SQLDataException(
                    "\"" + row.getString(column) + "\" in column " + label + " cannot be read as "
                            + type.getSimpleName() + ": " + e.getMessage(),
                    e);
        }
    }

    /** The result for a NULL is arbitrary. */
    private @Nullable Object convert(ResultSet row) throws SQLException {
        return switch (kind) {
            case STRING -> row.getString(column);
            case LONG -> whole ? row.getLong(column) : decimal(row).longValueExact();
            case INT -> whole ? row.getInt(column) : decimal(row).intValueExact();
            case SHORT -> decimal(row).shortValueExact();
            case BYTE -> decimal(row).byteValueExact();
            case BIG_INTEGER -> decimal(row).toBigIntegerExact();
            case DOUBLE -> row.getDouble(column);
            case FLOAT -> row.getFloat(column);
            case DECIMAL -> row.getBigDecimal(column);
            case BOOLEAN -> row.getBoolean(column);
            case BYTES -> row.getBytes(column);
            case CHAR -> character(row.getString(column));
            case ENUM -> constant(row.getString(column));
            case ZONED_INSTANT -> {
                OffsetDateTime time = row.getObject(column, OffsetDateTime.class);
                yield time == null ? null : time.toInstant();
            }
            case UTC_INSTANT -> {
                LocalDateTime time = row.getObject(column, LocalDateTime.class);
                yield time == null ? null : time.toInstant(ZoneOffset.UTC);
            }
            case ANY -> row.getObject(column);
            case OTHER -> row.getObject(column, type);
        };
    }

    private BigDecimal decimal(ResultSet row) throws SQLException {
        return Objects.requireNonNullElse(row.getBigDecimal(column), BigDecimal.ZERO);
    }

    private static @Nullable Character character(@Nullable String text) {
        if (text != null && text.length() != 1) {
            throw new IllegalArgumentException("it is not one character");
        }
        return text == null ? null : text.charAt(0);
    }

    @SuppressWarnings({"unchecked", "rawtypes"})
    private @Nullable Object constant(@Nullable String name) {
        return name == null ? null : Enum.valueOf((Class) type, name);
    }
}
