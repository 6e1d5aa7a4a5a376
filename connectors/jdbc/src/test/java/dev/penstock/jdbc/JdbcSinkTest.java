package dev.penstock.jdbc;

import static dev.penstock.jdbc.TestDatabase.range;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.penstock.io.Source;
import dev.penstock.pipeline.Pipeline;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.TimeZone;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

@ParameterizedClass
@EnumSource
class JdbcSinkTest extends WithEngine {
    @Parameter
    TestDatabase db;

    record Everything(
            String text,
            int whole,
            Double real1,
            BigDecimal exact,
            boolean flag,
            UUID uuid,
            DayOfWeek weekday,
            LocalDate due,
            LocalDateTime wall,
            Instant zoned,
            Instant zoneless) {}

    @Test
    void valuesRoundTripAndTextStaysText() throws SQLException {
        String table =
                db.newTable("text VARCHAR(99), whole INT, real1 DOUBLE PRECISION, exact NUMERIC(9,2), flag BOOLEAN,"
                        + " uuid UUID, weekday VARCHAR(9), due DATE, wall TIMESTAMP, zoned TIMESTAMPTZ,"
                        + " zoneless TIMESTAMP, untouched INT DEFAULT 5");
        Instant time = Instant.parse("2026-03-29T02:30:00.123456Z");
        List<Everything> items = List.of(
                new Everything(
                        "'); DROP TABLE " + table + "; -- ? \\ 😀",
                        -1,
                        0.1,
                        new BigDecimal("1.25"),
                        true,
                        new UUID(1, 2),
                        DayOfWeek.MONDAY,
                        LocalDate.of(1999, 12, 31),
                        LocalDateTime.of(2026, 3, 29, 2, 30),
                        time,
                        time),
                new Everything(null, 0, null, null, false, null, null, null, null, null, null));
        TimeZone zone = TimeZone.getDefault();
        TimeZone.setDefault(TimeZone.getTimeZone("Europe/Berlin"));
        try {
            write(items, Jdbc.sink(db.database(), table, Everything.class));
            Source<Everything> source =
                    Jdbc.source(db.database(), "SELECT * FROM " + table + " ORDER BY whole", Everything.class);
            assertThat(engine.collect(Pipeline.create().readFrom(source))).isEqualTo(items);
        } finally {
            TimeZone.setDefault(zone);
        }
        assertThat(db.texts("SELECT CONCAT(zoneless, '') FROM " + table + " WHERE flag"))
                .containsExactly("2026-03-29 02:30:00.123456");
        assertThat(db.longs("SELECT untouched FROM " + table)).containsExactly(5L, 5L);
    }

    record Total(String adId, long clicks) {}

    @Test
    void upsertKeepsTheLastRowOfEachKey() throws SQLException {
        String table = db.newTable("\"Ad Id\" VARCHAR(9) PRIMARY KEY, clicks BIGINT");
        List<Total> totals =
                range(0, 1000).stream().map(i -> new Total("ad" + i % 3, i)).toList();
        write(totals, Jdbc.sink(db.database(), table, Total.class).upsertOn("ad_id"));
        assertThat(db.longs("SELECT clicks FROM " + table + " ORDER BY 1")).containsExactly(997L, 998L, 999L);
    }

    @Test
    void statementOfTheUsersOwnAppliesEachItemOnce() throws SQLException {
        String table = db.newTable("id INT, total BIGINT");
        db.execute("INSERT INTO " + table + " VALUES (0, 0), (1, 0)");
        write(
                range(0, 100),
                Jdbc.sink(
                        db.database(),
                        "UPDATE " + table + " SET total = total + ? WHERE id = ?",
                        i -> List.of(i, i % 2)));
        assertThat(db.longs("SELECT total FROM " + table + " ORDER BY id")).containsExactly(2450L, 2500L);
    }

    @Test
    void upsertOfKeysAloneAndOfSeveralKeysLeavesOneRowForEach() throws SQLException {
        String table = db.newTable("ad_id VARCHAR(9), clicks BIGINT, UNIQUE (clicks, ad_id)");
        List<Total> totals = List.of(new Total("a", 1), new Total("a", 2), new Total("a", 1));
        write(totals, Jdbc.sink(db.database(), table, Total.class).upsertOn("adId", "clicks"));
        assertThat(db.longs("SELECT clicks FROM " + table)).containsExactlyInAnyOrder(1L, 2L);
    }

    @Test
    void upsertThatMeetsAnotherUniqueKeyIsRejectedAndOverwritesNothing() throws SQLException {
        record Account(long id, String email, String name) {}
        String table = db.newTable("id BIGINT PRIMARY KEY, email VARCHAR(9) UNIQUE, name VARCHAR(9)");
        List<Account> accounts =
                List.of(new Account(1, "a", "old"), new Account(1, "a", "new"), new Account(2, "a", "stranger"));
        assertThat(rejectedOf(
                        accounts, Jdbc.sink(db.database(), table, Account.class).upsertOn("id")))
                .containsExactly(List.of(2L, "a", "stranger"));
        assertThat(db.texts("SELECT name FROM " + table)).containsExactly("new");
    }

    @Test
    void upsertWithoutAUniqueKeyIsRefusedAtTheStart() throws SQLException {
        assumeFalse(db == TestDatabase.H2, "H2 merges on any columns");
        String table = db.newTable("ad_id VARCHAR(9), clicks BIGINT PRIMARY KEY");
        assertThatThrownBy(() -> write(
                        List.of(), Jdbc.sink(db.database(), table, Total.class).upsertOn("adId")))
                .hasMessageFindingMatch("(?i)unique");
    }

    @Test
    void rowThatBreaksAnyKindOfConstraintGoesToFailures() throws SQLException {
        String parent = db.newTable("id BIGINT PRIMARY KEY");
        db.fill(parent, "n", 1);
        String table =
                db.newTable("id INTEGER PRIMARY KEY, code VARCHAR(9) NOT NULL UNIQUE, amount INT CHECK (amount > 0),"
                        + " parent BIGINT, FOREIGN KEY (parent) REFERENCES " + parent + " (id)");
        List<List<Object>> rows = List.of(
                List.of(1, "a", 1, 1),
                List.of(1, "b", 1, 1),
                List.of(2, "a", 1, 1),
                Arrays.asList(3, null, 1, 1),
                List.of(4, "😀", -1, 1),
                List.of(5, "e", 1, 2),
                List.of("😀", "f", 1, 1),
                List.of(List.of(7), "g", 1, 1, 1),
                List.of(9, "z", 1, 1));
        String insert = "INSERT INTO " + table + " VALUES (?, ?, ?, ?); -- note";
        assertThat(rejectedOf(rows, Jdbc.sink(db.database(), insert, (List<Object> row) -> row)))
                .isEqualTo(rows.subList(1, 8));
        assertThat(db.longs("SELECT id FROM " + table)).containsExactlyInAnyOrder(1L, 9L);
    }

    @ParameterizedTest
    @ValueSource(strings = {"order", "\"Order Lines\"", "`Order Lines`"})
    void keywordOrQuotedNameIsWrittenAndSplitOn(String name) throws SQLException {
        record Row(long group) {}
        String quoted = name.equals("order") ? "\"order\"" : "\"Order Lines\"";
        String table = db.translate(db == TestDatabase.H2 ? quoted.replace("order", "ORDER") : quoted);
        db.execute("DROP TABLE IF EXISTS " + table, "CREATE TABLE " + table + db.translate(" (\"group\" BIGINT)"));
        write(List.of(new Row(1), new Row(2)), Jdbc.sink(db.database(), name, Row.class));
        assertThat(read(Jdbc.source(db.database(), "SELECT * FROM " + table, Long.class)
                        .splitOn("\"group\"")))
                .containsExactlyInAnyOrder(1L, 2L);
    }

    @Test
    void mistakesAreErrorsEvenWithoutOutput() throws SQLException {
        String table = db.newTable("id INT");
        assertThatThrownBy(() -> write(List.of(), Jdbc.sink(db.database(), "nowhere", Id.class)))
                .hasMessageFindingMatch("(?i)nowhere.*(not exist|n't exist|not found)|no such table: nowhere");
        assertThatThrownBy(() -> write(List.of(), Jdbc.sink(db.database(), "INSERT INTO nowhere VALUES (?)", List::of)))
                .hasMessageFindingMatch("(?i)nowhere.*(not exist|n't exist|not found)|no such table: nowhere");
        assertThatThrownBy(() -> write(List.of(), Jdbc.sink(db.database(), "INSRT INTO nowhere VALUES (?)", List::of)))
                .hasMessageFindingMatch("(?i)syntax");
        assertThatThrownBy(() -> write(List.of(), Jdbc.sink(db.database(), table, Total.class)))
                .hasMessageContaining("No column matches the field adId");
        assertThatThrownBy(() -> write(
                        List.of(), Jdbc.sink(db.database(), table, Id.class).upsertOn("name")))
                .hasMessageContaining("cannot upsert on name");
        assertThatThrownBy(() -> write(
                        List.of(), Jdbc.sink(db.database(), table, Id.class).markerTable(table)))
                .hasMessageContaining("needs a table for its markers");
        assertThatIllegalArgumentException().isThrownBy(() -> Jdbc.sink(db.database(), "a; DROP TABLE b", Id.class));
    }
}
