package dev.penstock.jdbc;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.sql.Time;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Converts between the classes of time. An instant is in UTC wherever no zone is kept, and never in the JVM's zone. */
final class Times {
    private static final Map<Class<?>, Function<OffsetDateTime, Object>> CLASSES = Map.of(
            OffsetDateTime.class, time -> time,
            Instant.class, OffsetDateTime::toInstant,
            ZonedDateTime.class, OffsetDateTime::toZonedDateTime,
            LocalDateTime.class, OffsetDateTime::toLocalDateTime,
            LocalDate.class, OffsetDateTime::toLocalDate,
            LocalTime.class, OffsetDateTime::toLocalTime,
            Timestamp.class, time -> Timestamp.from(time.toInstant()),
            java.sql.Date.class, time -> java.sql.Date.valueOf(time.toLocalDate()),
            Time.class, time -> Time.valueOf(time.toLocalTime()));

    /** ISO 8601 with a space for its T. The time and the offset may be left out. */
    private static final DateTimeFormatter TEXT = new DateTimeFormatterBuilder()
            .append(DateTimeFormatter.ISO_LOCAL_DATE)
            .optionalStart()
            .appendLiteral(' ')
            .append(DateTimeFormatter.ISO_LOCAL_TIME)
            .appendPattern("[ ][XXX][X]")
            .toFormatter(Locale.ROOT)
            .withResolverStyle(ResolverStyle.STRICT);

    private Times() {}

    static boolean isTime(Class<?> type) {
        return CLASSES.containsKey(type);
    }

    /** PostgreSQL's driver reports the types with and without a zone alike. */
    static boolean hasZone(int type, String typeName) {
        return type == Types.TIMESTAMP_WITH_TIMEZONE || typeName.equals("timestamptz") || typeName.equals("timetz");
    }

    /** Turns a getter of {@code OffsetDateTime} into one of another class of time. */
    static Getter getter(Getter times, Class<?> type) {
        Function<OffsetDateTime, Object> convert = requireNonNull(CLASSES.get(type));
        return times.then(time -> convert.apply((OffsetDateTime) time));
    }

    /** The value if it is an instant, with or without an offset, and otherwise null. */
    static @Nullable OffsetDateTime withOffset(@Nullable Object value) {
        if (value instanceof Instant instant) {
            return instant.atOffset(ZoneOffset.UTC);
        }
        return value instanceof OffsetDateTime time ? time : null;
    }

    static Object forColumn(OffsetDateTime time, boolean hasZone) {
        return hasZone ? time : time.withOffsetSameInstant(ZoneOffset.UTC).toLocalDateTime();
    }

    /** A date or time as SQL writes it, such as {@code 2026-03-04 12:00:00.500}. Any other value stays as it is. */
    static Object asText(Object value) {
        if (value instanceof Instant instant) {
            return instant.toString().replace('T', ' ').replace("Z", "");
        } else if (value instanceof OffsetDateTime time) {
            return asText(time.toInstant());
        } else if (value instanceof Timestamp time) {
            return asText(time.toInstant());
        } else if (value instanceof LocalDateTime time) {
            return asText(time.toInstant(ZoneOffset.UTC));
        } else if (value instanceof LocalTime time) {
            return DateTimeFormatter.ISO_LOCAL_TIME.format(time);
        }
        return value instanceof LocalDate ? value.toString() : value;
    }

    /** Reads what {@link #asText} writes, and ISO 8601. */
    static Object parse(String text, Class<?> type) {
        OffsetDateTime time;
        if ((type == LocalTime.class || type == Time.class) && text.indexOf(':') == 2) {
            time = LocalTime.parse(text).atDate(LocalDate.EPOCH).atOffset(ZoneOffset.UTC);
        } else {
            TemporalAccessor parts = TEXT.parse(text.replace('T', ' '));
            time = OffsetDateTime.of(
                    LocalDate.from(parts),
                    requireNonNullElse(parts.query(TemporalQueries.localTime()), LocalTime.MIDNIGHT),
                    requireNonNullElse(parts.query(TemporalQueries.offset()), ZoneOffset.UTC));
        }
        return requireNonNull(CLASSES.get(type)).apply(time);
    }
}
