package dev.penstock.jdbc;

import dev.penstock.pipeline.Pipeline;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.UUID;
import java.util.function.LongConsumer;

/** The job in the stored checkpoints, for PostgreSQL. It has every kind of position, and writes every kind of value. */
final class StoredJob {
    static final int ROWS = 600;
    static final List<String> SOURCES = List.of("all", "whole", "exact", "due", "wall", "zoned");

    static final String INPUT = """
            CREATE TABLE stored_input AS SELECT n AS id, k AS whole, k / 4.0 AS exact, DATE '2026-01-01' + k AS due,
              TIMESTAMP '2026-01-01' + k * INTERVAL '0.5 s' AS wall, TIMESTAMPTZ '2026-01-01Z' + k * INTERVAL '1 h' AS zoned
            FROM (SELECT n, CASE WHEN n % 50 > 0 THEN n / 3 END AS k FROM generate_series(1, 600) n) s""";

    static final String OUTPUT = """
            CREATE TABLE stored_output (source TEXT, id BIGINT, filler TEXT, flag BOOLEAN, ratio FLOAT8, exact NUMERIC,
              uuid UUID, bytes BYTEA, due DATE, clock TIME, wall TIMESTAMP, instant TIMESTAMP, zoned TIMESTAMPTZ, nothing INT)""";

    @SuppressWarnings("ArrayRecordComponent") // Compared field by field.
    record Row(
            String source,
            long id,
            String filler,
            boolean flag,
            double ratio,
            BigDecimal exact,
            UUID uuid,
            byte[] bytes,
            LocalDate due,
            LocalTime clock,
            LocalDateTime wall,
            Instant instant,
            OffsetDateTime zoned,
            Integer nothing) {}

    private StoredJob() {}

    /** The rows of the source "all" are large, so that they wait in a file. */
    static Row row(String source, long id) {
        LocalDateTime time = LocalDateTime.of(2026, 3, 4, 5, 6).plusHours(id);
        return new Row(
                source,
                id,
                "x".repeat(source.equals("all") ? 600 : 1),
                id % 2 == 0,
                id / 8.0,
                BigDecimal.valueOf(id, 2),
                new UUID(1, id),
                new byte[] {(byte) id},
                time.toLocalDate(),
                time.toLocalTime(),
                time,
                time.toInstant(ZoneOffset.UTC),
                time.atOffset(ZoneOffset.UTC),
                null);
    }

    /** {@code onSplitRow} sees each row of the sources that are split, and {@code onWholeRow} those of the other. */
    static Pipeline pipeline(Database database, LongConsumer onSplitRow, LongConsumer onWholeRow) {
        Pipeline p = Pipeline.create();
        for (String name : SOURCES) {
            JdbcSource<Long> ids = Jdbc.source(database, "SELECT * FROM stored_input", row -> row.getLong("id"));
            LongConsumer onRow = name.equals("all") ? onWholeRow : onSplitRow;
            p.readFrom(name.equals("all") ? ids : ids.splitOn(name, 2))
                    .setName(name)
                    .peek(onRow::accept)
                    .map(id -> row(name, id))
                    .writeTo(Jdbc.sink(database, "stored_output", Row.class))
                    .setName(name + " output");
        }
        return p;
    }
}
