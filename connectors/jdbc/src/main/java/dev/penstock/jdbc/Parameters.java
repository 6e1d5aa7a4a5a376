package dev.penstock.jdbc;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.ParameterMetaData;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Types;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Binds values to one statement. An instant goes into a column without a time zone as UTC, never in the JVM's zone. */
final class Parameters {
    private static final Set<Class<?>> STORABLE = Set.of(
            Boolean.class,
            Byte.class,
            Short.class,
            Integer.class,
            Float.class,
            Double.class,
            BigDecimal.class,
            UUID.class,
            Instant.class,
            LocalDate.class,
            LocalTime.class,
            LocalDateTime.class,
            OffsetDateTime.class);

    private final PreparedStatement statement;

    /** PostgreSQL takes text for an enum, JSON or UUID column only if it is bound without a type. */
    private final boolean untypedText;

    private final Map<Integer, Boolean> zoned = new HashMap<>();

    Parameters(PreparedStatement statement, boolean untypedText) {
        this.statement = statement;
        this.untypedText = untypedText;
    }

    /** The same value in a class that cannot change, that a checkpoint can hold and that drivers take. */
    static @Nullable Object storable(@Nullable Object value) {
        if (value == null || value instanceof String || value instanceof Long || STORABLE.contains(value.getClass())) {
            return value;
        } else if (value instanceof byte[] bytes) {
            return bytes.clone();
        } else if (value instanceof Enum<?> constant) {
            return constant.name();
        } else if (value instanceof CharSequence || value instanceof Character) {
            return value.toString();
        } else if (value instanceof BigInteger number) {
            return new BigDecimal(number);
        } else if (value instanceof ZonedDateTime time) {
            return time.toOffsetDateTime();
        } else if (value instanceof java.sql.Timestamp time) {
            return time.toLocalDateTime();
        } else if (value instanceof java.sql.Date date) {
            return date.toLocalDate();
        } else if (value instanceof java.sql.Time time) {
            return time.toLocalTime();
        }
        throw new IllegalArgumentException("A " + value.getClass().getTypeName() + " cannot be bound to a parameter."
                + " Convert it to text, a number, bytes, a UUID or a java.time value.");
    }

    /** PostgreSQL's driver reports both kinds of timestamp under one type. */
    static boolean hasZone(int type, String typeName) {
        return type == Types.TIMESTAMP_WITH_TIMEZONE || typeName.equals("timestamptz");
    }

    void bind(@Nullable Object[] values) throws SQLException {
        for (int i = 1; i <= values.length; i++) {
            Object value = values[i - 1];
            if (value instanceof Long number) {
                statement.setLong(i, number);
            } else if (value instanceof String && untypedText) {
                statement.setObject(i, value, Types.OTHER);
            } else if (value instanceof Instant instant) {
                OffsetDateTime time = instant.atOffset(ZoneOffset.UTC);
                statement.setObject(i, isZoned(i) ? time : time.toLocalDateTime());
            } else {
                statement.setObject(i, value);
            }
        }
    }

    private boolean isZoned(int parameter) throws SQLException {
        Boolean known = zoned.get(parameter);
        if (known == null) {
            ParameterMetaData types = statement.getParameterMetaData();
            int type = types.getParameterType(parameter);
            known = (type != Types.TIMESTAMP && type != Types.DATE)
                    || hasZone(type, types.getParameterTypeName(parameter));
            zoned.put(parameter, known);
        }
        return known;
    }
}
