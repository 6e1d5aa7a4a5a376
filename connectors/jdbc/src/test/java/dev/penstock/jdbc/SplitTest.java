package dev.penstock.jdbc;

import static dev.penstock.jdbc.TestDatabase.range;
import static org.assertj.core.api.Assertions.assertThat;

import dev.penstock.io.Split;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Reads a table to its end from each position that a reader offers, as a restore would. */
class SplitTest extends WithEngine {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            POSTGRES H2 SQLITE MARIADB CONNECTOR_J | BIGINT | -100; 5; 5; 6; 70; NULL
            POSTGRES H2 SQLITE MARIADB CONNECTOR_J | BIGINT | -9223372036854775808; -9223372036854775807; 0; 9223372036854775807
            POSTGRES H2 SQLITE MARIADB CONNECTOR_J | NUMERIC(33,3) | -1e25; -1e24; -2.5; -2; 0.001; 0.5; 7; 1e24; 1e25; NULL
            POSTGRES H2 SQLITE MARIADB CONNECTOR_J | DATE | '0001-01-01'; '1582-10-10'; '2026-01-01'; '9999-12-31'; NULL
            POSTGRES H2 SQLITE MARIADB CONNECTOR_J | TIMESTAMP | '1969-12-31 23:59:59.5'; '1970-01-01 00:00:00'; '1970-01-01 00:00:00.5'; '2026-03-08 02:30:00'
            POSTGRES H2 SQLITE MARIADB CONNECTOR_J | TIMESTAMPTZ | '2026-01-01 00:00:00'; '2026-01-01 01:00:00'; '2026-01-02 02:00:00.5'; NULL
            POSTGRES | NUMERIC | 'NaN'; 'NaN'; 'Infinity'; '-Infinity'; 1; 2; 90; NULL
            POSTGRES | DATE | 'infinity'; '-infinity'; '0044-03-15 BC'; '2026-01-01'; '2026-05-01'; '20000-01-01'
            POSTGRES | TIMESTAMP | 'infinity'; '-infinity'; '0044-03-15 BC'; '2026-01-01'; '2026-05-01'; '20000-01-01'
            POSTGRES | TIMESTAMPTZ | 'infinity'; '-infinity'; '0044-03-15 BC'; '2026-01-01'; '2026-05-01'; '20000-01-01'
            H2 | DECFLOAT | CAST('NaN' AS DECFLOAT); CAST('Infinity' AS DECFLOAT); CAST('-Infinity' AS DECFLOAT); 1; 2; 90
            MARIADB CONNECTOR_J | DATE NOT NULL | '0000-00-00'; '2025-01-01'; '2026-00-00'; '2026-01-00'; '2026-01-01'; '2026-03-01'
            MARIADB CONNECTOR_J | TIMESTAMP NOT NULL | '0000-00-00'; '0000-01-01'; '2025-01-01'; '2026-01-00'; '2026-01-01'
            MARIADB CONNECTOR_J | TIMESTAMPTZ | '0000-00-00'; '2025-01-01'; '2026-01-01'; '2026-01-02'; NULL
            MARIADB CONNECTOR_J | BIGINT UNSIGNED | 0; 9; 9223372036854775807; 9223372036854775808; 18446744073709551615
            MARIADB CONNECTOR_J | YEAR | 0; 1901; 1999; 2026; 2155
            SQLITE | INTEGER | -9e999; 1; 2.7; 3; 90; 9e999; 'n/a'; ''; x'00'; NULL
            SQLITE | BLOB | 1; 5; 90; '2'; '7'
            SQLITE | DATETIME | 1767225600; ''; '2026-01-01T01:00Z'; '2026-01-01 23:00:00'; '2026-02-30'; '2026-03-01'; '2026-04-01'
            """)
    void everyRowComesOnceFromEveryPosition(String databases, String type, String values) throws Exception {
        for (String name : databases.split(" ", -1)) {
            TestDatabase db = TestDatabase.valueOf(name);
            String table = db.newTable("id BIGINT, k " + type);
            List<String> keys = List.of(values.split(";"));
            db.execute(IntStream.range(0, keys.size())
                    .mapToObj(i -> "(" + i + "," + keys.get(i) + ")")
                    .collect(Collectors.joining(", ", "INSERT INTO " + table + " VALUES ", "")));
            List<Split> splits = splitsOf(db, table);
            assertThat(splits)
                    .as("two ranges at least, and the nulls, in %s", db)
                    .hasSizeGreaterThan(2);
            List<Long> ids = new ArrayList<>();
            for (Split split : splits) {
                ids.addAll(readRestoringEverywhere(db, table, split));
            }
            assertThat(ids).as(name).containsExactlyInAnyOrderElementsOf(range(0, keys.size()));
        }
    }

    @ParameterizedTest
    @EnumSource
    void columnOfOneValueOrOnlyNullsGivesEveryRowOnce(TestDatabase db) throws SQLException {
        for (String value : List.of("5", "CAST(NULL AS DECIMAL)")) {
            String table = db.newTable("id BIGINT, k BIGINT");
            db.fill(table, "n, " + value, 10);
            assertThat(read(Jdbc.source(db.database(), "SELECT * FROM " + table, Id.class)
                            .splitOn("k")))
                    .map(Id::id)
                    .containsExactlyInAnyOrderElementsOf(range(1, 11));
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"MARIADB", "CONNECTOR_J"})
    void positionThatWasStoredInTheServersZoneKeepsItsRows(TestDatabase db) throws Exception {
        String table = db.newTable("id BIGINT, k TIMESTAMPTZ");
        db.fill(table, "n, '2026-01-01' + INTERVAL n HOUR", 12);
        long midnight = Instant.parse("2026-01-01T00:00:00Z").getEpochSecond();
        Split saved =
                new Split("range-1", new Rows.Range("k", Scale.TIMESTAMP, midnight + 4 * 3600, midnight + 9 * 3600));
        assertThat(readRestoringEverywhere(db, table, saved)).isEqualTo(range(4, 9));
    }

    private static List<Split> splitsOf(TestDatabase db, String table) throws SQLException {
        try (Line line = new Line(db.database().connect(Database.Use.QUERIES))) {
            return Jdbc.source(db.database(), "SELECT * FROM " + table, Id.class)
                    .splitOn("k")
                    .splits(line, 3);
        }
    }

    private static List<Long> readRestoringEverywhere(TestDatabase db, String table, Split split) throws Exception {
        List<Long> ids = new ArrayList<>();
        Query query = Query.of("SELECT * FROM " + table);
        for (Object position = split.position(); !(position instanceof Rows.None); ) {
            RowReader<Id> reader = new RowReader<>(
                    db.database(), query, RowMapping.to(Id.class), new Split(split.id(), position), true);
            for (boolean stopped = false; !stopped && reader.hasNext(); stopped = reader.hasPosition()) {
                ids.add(reader.next().id());
            }
            position = reader.position();
            reader.close();
            assertThat(ids).doesNotHaveDuplicates();
        }
        return ids;
    }
}
