package dev.penstock.jdbc;

import static dev.penstock.servers.Jobs.checkpoints;
import static org.assertj.core.api.Assertions.assertThat;

import dev.penstock.io.Sources;
import dev.penstock.pipeline.Pipeline;
import dev.penstock.pipeline.Stage;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SqliteTest extends WithEngine {
    private final TestDatabase db = TestDatabase.SQLITE;

    @Test
    void eachValueIsJudgedByItselfWhateverItsColumn() throws SQLException {
        String query = valuesIn(db, "INTEGER", "1", "5000000000", "2.7", "'n/a'", "x'31'", "9e999", "3.0");
        assertThat(readOrBad(Jdbc.source(db.database(), query, int.class)))
                .containsExactlyInAnyOrder("1", "bad", "bad", "bad", "bad", "bad", "3");
        assertThat(readOrBad(Jdbc.source(db.database(), query, double.class)))
                .containsExactlyInAnyOrder("1.0", "5.0E9", "2.7", "bad", "bad", "Infinity", "3.0");
    }

    @Test
    void timeIsReadInEachFormOfTextAndANumberIsNotGuessedAt() throws SQLException {
        String query = valuesIn(
                db,
                "DATETIME",
                "datetime(43200, 'unixepoch')",
                "'1970-01-01T12:00Z'",
                "'1970-01-01 14:00:00.000+02:00'",
                "'1970-01-02'",
                "43200",
                "'1970-02-30'");
        String noon = "1970-01-01T12:00:00Z";
        assertThat(readOrBad(Jdbc.source(db.database(), query, Instant.class)))
                .containsExactlyInAnyOrder(noon, noon, noon, "1970-01-02T00:00:00Z", "bad", "bad");
    }

    @Test
    void decimalParameterIsComparedAsANumber() {
        assertThat(read(Jdbc.source(db.database(), "SELECT 2 > ?", boolean.class)
                        .parameters(new BigDecimal("1.5"))))
                .containsExactly(true);
    }

    @ParameterizedTest
    @ValueSource(strings = {"ABORT", "FAIL", "ROLLBACK"})
    void triggersAndStrictTypesRejectTheirRowsAlone(String action) throws SQLException {
        String table = TestDatabase.newName();
        db.execute(
                "CREATE TABLE " + table + " (id INT) STRICT",
                "CREATE TRIGGER " + table + "_guard BEFORE INSERT ON " + table + " WHEN NEW.id = 2 BEGIN SELECT RAISE("
                        + action + ", 'no'); END");
        List<Object> values = List.of(1, 2, 3, "x", Double.NaN, 4);
        assertThat(rejectedOf(values, Jdbc.sink(db.database(), "INSERT INTO " + table + " VALUES (?)", List::of)))
                .containsExactly(List.of(2), List.of("x"), List.of(Double.NaN));
        assertThat(db.longs("SELECT id FROM " + table)).containsExactly(1L, 3L, 4L);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "?busy_timeout=0", "?journal_mode=WAL&busy_timeout=0"})
    void writersOfTwoSinksTakeTurns(String settings) throws SQLException {
        Database file = Database.at("jdbc:sqlite:" + directory.resolve("shop") + settings);
        try (Connection connection = file.connect()) {
            connection.createStatement().execute("CREATE TABLE ids (id BIGINT)");
            Pipeline p = Pipeline.create();
            Stage<Id> ids = p.readFrom(Sources.generate(10_000, Id::new));
            ids.writeTo(Jdbc.sink(file, "ids", Id.class));
            ids.writeTo(Jdbc.sink(file, "ids", Id.class));
            engine.newJob(p, checkpoints(directory, 5).setRestartLimit(0)).join();
            assertThat(TestDatabase.texts(connection, "SELECT COUNT(*) || ' ' || SUM(id) FROM ids"))
                    .containsExactly("20000 99990000");
        }
    }
}
