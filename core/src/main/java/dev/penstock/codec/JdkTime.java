package dev.penstock.codec;

import static dev.penstock.codec.JdkValue.writeNumbers;

import java.sql.Time;
import java.sql.Timestamp;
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
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Date;

/** The JDK's dates and times. */
@SuppressWarnings({"JavaUtilDate", "JavaInstantGetSecondsGetNano", "JavaPeriodGetDays"}) // All parts are written.
enum JdkTime implements JdkTypes.BuiltIn {
    INSTANT("Instant"),
    DURATION("Duration"),
    PERIOD("Period"),
    LOCAL_DATE("LocalDate"),
    LOCAL_TIME("LocalTime"),
    LOCAL_DATE_TIME("LocalDateTime"),
    OFFSET_TIME("OffsetTime"),
    OFFSET_DATE_TIME("OffsetDateTime"),
    ZONED_DATE_TIME("ZonedDateTime"),
    ZONE("ZoneOffset ZoneRegion"),
    YEAR("Year"),
    YEAR_MONTH("YearMonth"),
    MONTH_DAY("MonthDay"),
    DATE("Date"),
    SQL_DATE("java.sql.Date"),
    SQL_TIME("java.sql.Time"),
    SQL_TIMESTAMP("java.sql.Timestamp");

    private final String classNames;

    JdkTime(String classNames) {
        this.classNames = classNames;
    }

    @Override
    public String classNames() {
        return classNames;
    }

    @Override
    public void write(Object value, Encoder out) {
        switch (this) {
            case INSTANT -> writeNumbers(out, ((Instant) value).getEpochSecond(), ((Instant) value).getNano());
            case DURATION -> writeNumbers(out, ((Duration) value).toSeconds(), ((Duration) value).toNanosPart());
            case PERIOD -> {
                Period period = (Period) value;
                writeNumbers(out, period.getYears(), period.getMonths(), period.getDays());
            }
            case LOCAL_DATE -> out.writeVarLong(((LocalDate) value).toEpochDay());
            case LOCAL_TIME -> out.writeVarLong(((LocalTime) value).toNanoOfDay());
            case LOCAL_DATE_TIME -> {
                LOCAL_DATE.write(((LocalDateTime) value).toLocalDate(), out);
                LOCAL_TIME.write(((LocalDateTime) value).toLocalTime(), out);
            }
            case OFFSET_TIME -> {
                LOCAL_TIME.write(((OffsetTime) value).toLocalTime(), out);
                out.writeVarLong(((OffsetTime) value).getOffset().getTotalSeconds());
            }
            case OFFSET_DATE_TIME -> {
                LOCAL_DATE_TIME.write(((OffsetDateTime) value).toLocalDateTime(), out);
                out.writeVarLong(((OffsetDateTime) value).getOffset().getTotalSeconds());
            }
            case ZONED_DATE_TIME -> {
                OFFSET_DATE_TIME.write(((ZonedDateTime) value).toOffsetDateTime(), out);
                ZONE.write(((ZonedDateTime) value).getZone(), out);
            }
            case ZONE -> out.writeString(((ZoneId) value).getId());
            case YEAR -> out.writeVarLong(((Year) value).getValue());
            case YEAR_MONTH -> writeNumbers(out, ((YearMonth) value).getYear(), ((YearMonth) value).getMonthValue());
            case MONTH_DAY -> writeNumbers(out, ((MonthDay) value).getMonthValue(), ((MonthDay) value).getDayOfMonth());
            case DATE, SQL_DATE, SQL_TIME -> out.writeVarLong(((Date) value).getTime());
            case SQL_TIMESTAMP -> INSTANT.write(((Date) value).toInstant(), out);
        }
    }

    @Override
    public Object read(Decoder in) {
        return switch (this) {
            case INSTANT -> Instant.ofEpochSecond(in.readVarLong(), in.readVarLong());
            case DURATION -> Duration.ofSeconds(in.readVarLong(), in.readVarLong());
            case PERIOD -> Period.of(in.readVarInt(), in.readVarInt(), in.readVarInt());
            case LOCAL_DATE -> LocalDate.ofEpochDay(in.readVarLong());
            case LOCAL_TIME -> LocalTime.ofNanoOfDay(in.readVarLong());
            case LOCAL_DATE_TIME -> readDateTime(in);
            case OFFSET_TIME -> OffsetTime.of(LocalTime.ofNanoOfDay(in.readVarLong()), readOffset(in));
            case OFFSET_DATE_TIME -> OffsetDateTime.of(readDateTime(in), readOffset(in));
            case ZONED_DATE_TIME ->
                ZonedDateTime.ofInstant(readDateTime(in), readOffset(in), ZoneId.of(in.readString()));
            case ZONE -> ZoneId.of(in.readString());
            case YEAR -> Year.of(in.readVarInt());
            case YEAR_MONTH -> YearMonth.of(in.readVarInt(), in.readVarInt());
            case MONTH_DAY -> MonthDay.of(in.readVarInt(), in.readVarInt());
            case DATE -> new Date(in.readVarLong());
            case SQL_DATE -> new java.sql.Date(in.readVarLong());
            case SQL_TIME -> new Time(in.readVarLong());
            case SQL_TIMESTAMP -> Timestamp.from((Instant) INSTANT.read(in));
        };
    }

    private static LocalDateTime readDateTime(Decoder in) {
        return LocalDateTime.of(LocalDate.ofEpochDay(in.readVarLong()), LocalTime.ofNanoOfDay(in.readVarLong()));
    }

    private static ZoneOffset readOffset(Decoder in) {
        return ZoneOffset.ofTotalSeconds(in.readVarInt());
    }

    @Override
    public void skip(Decoder in) {
        read(in);
    }
}
