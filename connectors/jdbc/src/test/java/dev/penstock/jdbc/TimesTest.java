package dev.penstock.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.TimeZone;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.h2.util.DateTimeUtils;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

@ParameterizedClass
@EnumSource
class TimesTest extends WithEngine {
    /** Times that a zone below skips or has twice. */
    private static final List<LocalDateTime> TIMES = Stream.of(
                    "2024-01-15T12:00",
                    "2026-03-08T02:30:00.5",
                    "2026-10-04T02:15",
                    "2026-11-01T05:30:00.000123",
                    "2026-11-01T06:30")
            .map(LocalDateTime::parse)
            .toList();

    private final TimeZone formerZone = TimeZone.getDefault();

    @Parameter
    TestDatabase db;

    /** The fields that end in "Utc" have a column without a zone. */
    record Moment(
            int id,
            LocalDate due,
            LocalTime clock,
            LocalDateTime wall,
            Instant instant,
            Instant instantUtc,
            OffsetDateTime shifted,
            OffsetDateTime shiftedUtc,
            ZonedDateTime zoned,
            ZonedDateTime zonedUtc,
            Timestamp legacy) {
        static Moment of(int id) {
            LocalDateTime time = TIMES.get(id);
            Instant instant = time.toInstant(ZoneOffset.UTC);
            OffsetDateTime shifted = instant.atOffset(ZoneOffset.ofHoursMinutes(5, 45));
            ZonedDateTime zoned = instant.atZone(ZoneId.of("America/Los_Angeles"));
            Timestamp legacy = Timestamp.from(Instant.parse("2024-01-15T12:00:00.25Z"));
            return new Moment(
                    id,
                    time.toLocalDate(),
                    time.toLocalTime(),
                    time,
                    instant,
                    instant,
                    shifted,
                    shifted,
                    zoned,
                    zoned,
                    legacy);
        }

        List<Object> meaning() {
            return List.of(
                    due,
                    clock,
                    wall,
                    instant,
                    instantUtc,
                    shifted.toInstant(),
                    shiftedUtc.toInstant(),
                    zoned.toInstant(),
                    zonedUtc.toInstant(),
                    legacy.toInstant());
        }
    }

    @AfterEach
    void restoreZone() {
        enter(formerZone.getID());
    }

    @ParameterizedTest
    @CsvSource({"America/New_York, Asia/Kathmandu, false", "Australia/Lord_Howe, America/New_York, true"})
    void everyTypeKeepsItsMeaningBetweenZones(String writerZone, String readerZone, boolean upsert)
            throws SQLException {
        String table = db.newTable("id INT PRIMARY KEY, due DATE, clock TIME(6), wall TIMESTAMP, instant TIMESTAMPTZ,"
                + " instant_utc TIMESTAMP, shifted TIMESTAMPTZ, shifted_utc TIMESTAMP, zoned TIMESTAMPTZ,"
                + " zoned_utc TIMESTAMP, legacy TIMESTAMPTZ");
        List<Moment> moments =
                IntStream.range(0, TIMES.size()).mapToObj(Moment::of).toList();
        JdbcSink<Moment> sink = Jdbc.sink(db.database(), table, Moment.class);
        enter(writerZone);
        write(moments, upsert ? sink.upsertOn("id") : sink);

        enter(readerZone);
        assertThat(read(Jdbc.source(db.database(), "SELECT * FROM " + table + " ORDER BY id", Moment.class)))
                .map(Moment::meaning)
                .isEqualTo(moments.stream().map(Moment::meaning).toList());
        String sameInstant =
                "SELECT id FROM " + table + " WHERE instant = ? AND instant_utc = ? AND zoned = ? AND zoned_utc = ?";
        for (Moment moment : moments) {
            assertThat(read(Jdbc.source(db.database(), sameInstant, int.class)
                            .parameters(moment.shifted, moment.shifted, moment.instant, moment.instant)))
                    .containsExactly(moment.id);
        }
        assertThat(db.longs("SELECT id FROM " + table + " WHERE shifted_utc = '2024-01-15 12:00:00'"))
                .containsExactly(0L);
    }

    @Test
    void instantIsInUtcInAStatementOfTheUsersOwn() throws SQLException {
        String table = db.newTable("id INT, seen TIMESTAMP");
        enter("America/New_York");
        String value = db.isMariaDb() || db == TestDatabase.SQLITE ? "?" : "CAST(? AS TIMESTAMP)";
        List<OffsetDateTime> times = Arrays.asList(null, OffsetDateTime.parse("2024-01-15T14:00+02:00"));
        write(
                List.of(0, 1),
                Jdbc.sink(
                        db.database(),
                        "INSERT INTO " + table + " VALUES (?, " + value + ")",
                        i -> Arrays.asList(i, times.get(i))));
        assertThat(db.longs("SELECT id FROM " + table + " WHERE seen = '2024-01-15 12:00:00'"))
                .containsExactly(1L);
    }

    /** H2 remembers the JVM's zone. */
    private static void enter(String zone) {
        TimeZone.setDefault(TimeZone.getTimeZone(zone));
        DateTimeUtils.resetCalendar();
    }
}
