package dev.penstock.codec.key;

import java.io.File;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.MonthDay;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.Period;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.BitSet;
import java.util.Currency;
import java.util.Date;
import java.util.Locale;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Enums and the JDK's value types: their own {@code equals} is right, but their {@code hashCode} is weak or unstable. */
enum ValueKey implements KeyShape {
    WHOLE_NUMBER(Long.class, Integer.class, Short.class, Byte.class),
    FRACTION(Double.class, Float.class),
    BOOLEAN(Boolean.class),
    CHARACTER(Character.class),
    ENUM(Enum.class),
    BIG_INTEGER(BigInteger.class),
    BIG_DECIMAL(BigDecimal.class),
    UNIQUE_ID(UUID.class),
    INSTANT(Instant.class),
    DURATION(Duration.class),
    LOCAL_DATE(LocalDate.class),
    LOCAL_TIME(LocalTime.class),
    LOCAL_DATE_TIME(LocalDateTime.class),
    DATE(Date.class),
    BITS(BitSet.class),
    BUFFER(ByteBuffer.class),
    ADDRESS(InetAddress.class),
    SOCKET_ADDRESS(InetSocketAddress.class),
    RESOURCE(URI.class),
    OPTIONAL_INT(OptionalInt.class),
    OPTIONAL_LONG(OptionalLong.class),
    OPTIONAL_DOUBLE(OptionalDouble.class),
    /** Types whose {@code toString} is specified, and the same for equal values. */
    TEXT(
            String.class,
            ZonedDateTime.class,
            OffsetDateTime.class,
            OffsetTime.class,
            Year.class,
            YearMonth.class,
            MonthDay.class,
            Period.class,
            ZoneId.class,
            Path.class,
            File.class,
            Locale.class,
            Currency.class,
            Charset.class);

    @SuppressWarnings("ImmutableEnumChecker") // Never written.
    private final Class<?>[] types;

    ValueKey(Class<?>... types) {
        this.types = types;
    }

    static @Nullable ValueKey of(Class<?> type) {
        for (ValueKey shape : values()) {
            for (Class<?> known : shape.types) {
                if (known.isAssignableFrom(type)) {
                    return shape;
                }
            }
        }
        return null;
    }

    @Override
    @SuppressWarnings({"JavaUtilDate", "JavaInstantGetSecondsGetNano"}) // Keys may be dates; seconds are read too.
    public long hash(Object key) {
        return switch (this) {
            case WHOLE_NUMBER -> Keys.mix(((Number) key).longValue());
            case FRACTION -> Hashing.ofDouble(((Number) key).doubleValue());
            case BOOLEAN -> Hashing.ofBoolean((Boolean) key);
            case CHARACTER -> Keys.mix((Character) key);
            case ENUM -> Hashing.ofString(((Enum<?>) key).name());
            case BIG_INTEGER -> Hashing.ofBytes(((BigInteger) key).toByteArray());
            case BIG_DECIMAL ->
                Hashing.ofPair(BIG_INTEGER.hash(((BigDecimal) key).unscaledValue()), ((BigDecimal) key).scale());
            case UNIQUE_ID ->
                Hashing.ofPair(((UUID) key).getMostSignificantBits(), ((UUID) key).getLeastSignificantBits());
            case INSTANT -> Hashing.ofPair(((Instant) key).getEpochSecond(), ((Instant) key).getNano());
            case DURATION -> Hashing.ofPair(((Duration) key).toSeconds(), ((Duration) key).toNanosPart());
            case LOCAL_DATE -> Keys.mix(((LocalDate) key).toEpochDay());
            case LOCAL_TIME -> Keys.mix(((LocalTime) key).toNanoOfDay());
            case LOCAL_DATE_TIME ->
                Hashing.ofPair(
                        ((LocalDateTime) key).toLocalDate().toEpochDay(),
                        ((LocalDateTime) key).toLocalTime().toNanoOfDay());
            case DATE -> Keys.mix(((Date) key).getTime());
            case BITS -> Hashing.ofBytes(((BitSet) key).toByteArray());
            case BUFFER -> Hashing.ofBytes(remainingBytes((ByteBuffer) key));
            case ADDRESS -> Hashing.ofBytes(((InetAddress) key).getAddress());
            case SOCKET_ADDRESS ->
                Hashing.ofPair(Keys.hash(((InetSocketAddress) key).getAddress()), ((InetSocketAddress) key).getPort());
            case RESOURCE -> hashUri((URI) key);
            case OPTIONAL_INT -> Keys.mix(((OptionalInt) key).orElse(0));
            case OPTIONAL_LONG -> Keys.mix(((OptionalLong) key).orElse(0));
            case OPTIONAL_DOUBLE -> Hashing.ofDouble(((OptionalDouble) key).orElse(0));
            case TEXT -> Hashing.ofString(key.toString());
        };
    }

    @Override
    public boolean equal(Object key, Object other) {
        // A Date equals a java.sql.Timestamp that does not equal it.
        return key.equals(other) && (this != DATE || other.equals(key));
    }

    private static byte[] remainingBytes(ByteBuffer buffer) {
        byte[] bytes = new byte[buffer.remaining()];
        buffer.get(buffer.position(), bytes);
        return bytes;
    }

    /** Equal URIs may differ in the case of their host and escapes, and in how the port is written. */
    private static long hashUri(URI uri) {
        String text = uri.getHost() == null
                ? uri.toString()
                : uri.getHost()
                        + ':'
                        + uri.getPort()
                        + uri.getRawPath()
                        + '?'
                        + Objects.toString(uri.getRawQuery(), "")
                        + '#'
                        + Objects.toString(uri.getRawFragment(), "");
        return Hashing.ofString(text.toLowerCase(Locale.ROOT));
    }
}
