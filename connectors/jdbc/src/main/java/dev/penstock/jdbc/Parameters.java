package dev.penstock.jdbc;

import java.lang.reflect.Array;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.ParameterMetaData;
import java.sql.PreparedStatement;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Binds values to one statement, as its dialect would have them. */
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

    final PreparedStatement statement;

    /** Whether the values are a sink's, and so mostly go into columns, or else are compared in a query. */
    final boolean areWritten;

    private final Dialect dialect;
    private final Line.Call<ParameterMetaData> describe;
    private @Nullable ParameterMetaData types;

    private Parameters(
            PreparedStatement statement, Dialect dialect, boolean areWritten, Line.Call<ParameterMetaData> describe) {
        this.statement = statement;
        this.dialect = dialect;
        this.areWritten = areWritten;
        this.describe = describe;
    }

    static Parameters ofQuery(PreparedStatement statement, Dialect dialect) {
        return new Parameters(statement, dialect, false, statement::getParameterMetaData);
    }

    /** The types come from a statement of their own, since a driver may report those of the row that was last bound. */
    static Parameters ofSink(Line line, String sql) throws SQLException {
        return new Parameters(line.prepare(sql), line.dialect, true, () -> line.dialect.describe(sql));
    }

    /** Whether values of a class are SQL arrays. */
    static boolean isArray(Class<?> type) {
        return Collection.class.isAssignableFrom(type) || (type.isArray() && type != byte[].class);
    }

    /** The characters of a text or the bytes of a binary value, and 0 for any other. */
    static int lengthOf(@Nullable Object value) {
        return value instanceof String text ? text.length() : value instanceof byte[] bytes ? bytes.length : 0;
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
        } else if (value instanceof Timestamp time) {
            return time.clone();
        } else if (value instanceof java.sql.Date date) {
            return date.toLocalDate();
        } else if (value instanceof java.sql.Time time) {
            return time.toLocalTime();
        } else if (value instanceof Collection<?> elements) {
            return elements.stream().map(Parameters::storable).collect(Collectors.toCollection(ArrayList::new));
        } else if (value.getClass().isArray()) {
            return storable(IntStream.range(0, Array.getLength(value))
                    .mapToObj(i -> Array.get(value, i))
                    .toList());
        }
        throw new IllegalArgumentException("A " + value.getClass().getTypeName() + " cannot be bound to a parameter."
                + " Convert it to text, a number, bytes, a UUID, a java.time value or a list of those.");
    }

    void bind(@Nullable Object[] values) throws SQLException {
        try {
            for (int i = 1; i <= values.length; i++) {
                Object value = values[i - 1];
                if (value instanceof Long number) {
                    statement.setLong(i, number);
                } else if (value == null) {
                    statement.setObject(i, null);
                } else {
                    dialect.bind(this, i, value);
                }
            }
        } catch (DateTimeException e) {
            throw new SQLDataException(e.getMessage(), "22008", e);
        }
    }

    int count() throws SQLException {
        return types().getParameterCount();
    }

    /** One of {@link Types}. */
    int type(int index) throws SQLException {
        return types().getParameterType(index);
    }

    String typeName(int index) throws SQLException {
        return types().getParameterTypeName(index);
    }

    /** Whether a parameter can take a time with an offset, and keep its instant. */
    boolean hasZone(int index) throws SQLException {
        int type = type(index);
        return (type != Types.TIMESTAMP && type != Types.DATE && type != Types.TIME)
                || Times.hasZone(type, typeName(index));
    }

    private ParameterMetaData types() throws SQLException {
        if (types == null) {
            types = describe.run();
        }
        return types;
    }
}
