package dev.penstock.jdbc;

import static dev.penstock.jdbc.TestDatabase.range;
import static dev.penstock.servers.Jobs.checkpoints;
import static dev.penstock.servers.Jobs.lines;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.penstock.io.Sinks;
import dev.penstock.io.Source;
import dev.penstock.job.Failure;
import dev.penstock.job.Job;
import dev.penstock.pipeline.Pipeline;
import dev.penstock.pipeline.Stage;
import java.io.IOException;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

@ParameterizedClass
@EnumSource
class JdbcSourceTest extends WithEngine {
    @Parameter
    TestDatabase db;

    enum Size {
        SMALL,
        LARGE
    }

    record Order(
            long orderId,
            String customerName,
            BigDecimal total,
            Size size,
            LocalDate due,
            Instant placed,
            Instant paid,
            Integer rating) {}

    @Test
    void columnsMatchFieldsInAnyOrderAndTimesWithoutAZoneAreUtc() throws SQLException {
        String table =
                db.newTable("customer_name VARCHAR(20), order_id INT, total NUMERIC(9,2), size VARCHAR(9), due DATE,"
                        + " placed TIMESTAMP, paid TIMESTAMPTZ, rating INT, unused INT");
        db.execute("INSERT INTO " + table + " VALUES ('Zoë', 7, 12.25, 'LARGE', '2026-03-04',"
                + " '2026-03-29 02:30:00', '2026-03-04 10:00:00" + (db.isMariaDb() ? "" : "+02:00") + "', NULL, 1)");
        assertThat(read(Jdbc.source(db.database(), "SELECT * FROM " + table + ";", Order.class)))
                .containsExactly(new Order(
                        7,
                        "Zoë",
                        new BigDecimal("12.25"),
                        Size.LARGE,
                        LocalDate.of(2026, 3, 4),
                        Instant.parse("2026-03-29T02:30:00Z"),
                        Instant.parse("2026-03-04T08:00:00Z"),
                        null));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT 1 AS id, 'a' AS note; -- note",
                "SELECT 1 AS id, '; -- no comment' AS note",
                "SELECT 1 AS id, 'it''s;' AS note /* ; */ ; /* it's */ ;\n-- one\n-- two's\n",
                "-- it's; first\nSELECT 1 AS id, 'a' AS note -- last"
            })
    void queryMayEndInSemicolonsAndComments(String query) {
        JdbcSource<Id> source = Jdbc.source(db.database(), query, Id.class);
        assertThat(read(source)).containsExactly(new Id(1));
        assertThat(read(source.splitOn("id"))).containsExactly(new Id(1));
    }

    @Test
    void valueThatWouldChangeIsABadRecord() throws SQLException {
        String numbers = valuesIn(db, "NUMERIC(30,1)", "5000000000", "2.7", "NULL", "-7");
        assertThat(readOrBad(Jdbc.source(db.database(), numbers, int.class)))
                .containsExactlyInAnyOrder("bad", "bad", "bad", "-7");
        String wide = valuesIn(db, "BIGINT", "5000000000", "3");
        assertThat(readOrBad(Jdbc.source(db.database(), wide, int.class))).containsExactlyInAnyOrder("bad", "3");
        String texts = valuesIn(db, "VARCHAR(9)", "'n/a'", "''", "'0'");
        for (Class<?> type :
                List.of(long.class, short.class, double.class, float.class, BigDecimal.class, boolean.class)) {
            assertThat(readOrBad(Jdbc.source(db.database(), texts, type)))
                    .as(type.getName())
                    .hasSize(3)
                    .filteredOn("bad"::equals)
                    .hasSize(2);
        }
    }

    @Test
    void tableIsCopiedWithinOneDatabaseWhileCheckpointsCommit() throws SQLException {
        String from = db.newTable("id BIGINT");
        String to = db.newTable("id BIGINT");
        db.fill(from, "n", 5000);
        Pipeline p = Pipeline.create();
        p.readFrom(Jdbc.source(db.database(), "SELECT * FROM " + from, Id.class)
                        .splitOn("id")
                        .fetchSize(10))
                .writeTo(Jdbc.sink(db.database(), to, Id.class));
        engine.newJob(p, checkpoints(directory, 1).setRestartLimit(0)).join();
        assertThat(db.longs("SELECT id FROM " + to + " ORDER BY id")).isEqualTo(range(1, 5001));
    }

    @Test
    void emptyTableGivesNothing() throws SQLException {
        assertThat(read(Jdbc.source(db.database(), "SELECT id FROM " + db.newTable("id INT"), Long.class)
                        .splitOn("id")))
                .isEmpty();
    }

    @Test
    void parametersAreBoundAndNamesChecked() throws SQLException {
        String table = db.newTable("id INT, name VARCHAR(40)");
        db.execute("INSERT INTO " + table + " VALUES (1, 'a'), (2, 'x'' OR ''1''=''1'), (3, 'c')");
        JdbcSource<Long> source = Jdbc.source(db.database(), "SELECT id FROM " + table + " WHERE name = ?", Long.class);
        assertThat(read(source.parameters("x' OR '1'='1").splitOn("id"))).containsExactly(2L);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> source.splitOn("id) q; DROP TABLE x --"))
                .withMessageContaining("not the name of a column");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void restoresGiveEveryRowOnce(boolean split) throws Exception {
        String table = db.newTable("id BIGINT, k INT");
        db.fill(table, "n, CASE WHEN MOD(n, 50) > 0 THEN MOD(n * 7919, 1000) END", 6000);
        JdbcSource<Long> source = Jdbc.source(db.database(), "SELECT * FROM " + table, row -> row.getLong("id"));
        AtomicLong seen = new AtomicLong();
        Pipeline p = Pipeline.create();
        p.readFrom(split ? source.splitOn("k").fetchSize(50) : source)
                .peek(id -> {
                    LockSupport.parkNanos(split ? 100_000 : 1);
                    if (seen.incrementAndGet() % 2500 == 0 && seen.get() <= 5000) {
                        throw new IOException("a passing fault");
                    }
                })
                .writeTo(Sinks.files(directory.resolve("out")));
        Job job = engine.newJob(p, checkpoints(directory, 10));
        job.join();
        assertThat(job.getMetrics().restarts()).isEqualTo(2);
        assertThat(lines(directory.resolve("out")).stream().map(Long::valueOf).sorted())
                .isEqualTo(range(1, 6001));
        if (split) {
            assertThat(seen.get())
                    .as("rows read, where restores go on from the middle")
                    .isLessThan(11_000);
        }
    }

    record Price(int id, long cents) {}

    @Test
    void rowThatDoesNotFitIsNamedAndCanGoToFailures() throws SQLException {
        String table = db.newTable("id INT, cents NUMERIC(9,2)");
        db.execute("INSERT INTO " + table + " VALUES (1, 100), (2, 12.25), (3, NULL), (4, 7)");
        Source<Price> source = Jdbc.source(db.database(), "SELECT * FROM " + table + " ORDER BY id", Price.class);
        assertThatThrownBy(() -> read(source)).hasMessageContainingAll("row 2", "\"12.25\" in column", "failures()");

        Stage<Price> prices = Pipeline.create().readFrom(source);
        prices.failures().map(Failure::location).writeTo(Sinks.list("bad"));
        assertThat(engine.collect(prices)).containsExactly(new Price(1, 100), new Price(4, 7));
        assertThat(engine.getList("bad")).containsExactly("row 2", "row 3");
    }

    @Test
    void mistakesInTheQueryAreErrorsThatNameThem() throws SQLException {
        String table = db.newTable("id INT, name VARCHAR(9)");
        db.fill(table, "n, 'a'", 1);
        assertThatThrownBy(() -> read(Jdbc.source(db.database(), "SELECT id FROM " + table, Long.class)
                        .splitOn("typo")))
                .hasMessageFindingMatch("(?i)typo");
        assertThatThrownBy(() -> read(Jdbc.source(db.database(), "SELECT * FROM nowhere", Price.class)))
                .hasMessageFindingMatch("(?i)nowhere.*(not exist|n't exist|not found)|no such table: nowhere");
        assertThatThrownBy(() -> read(Jdbc.source(db.database(), "SELECT * FROM " + table, Price.class)))
                .hasMessageContaining("No column matches the field cents");
        assertThatThrownBy(() -> read(Jdbc.source(db.database(), "SELECT * FROM " + table, Long.class)))
                .hasMessageContaining("read from one column");
        assertThatThrownBy(() -> read(Jdbc.source(db.database(), "SELECT name FROM " + table, String.class)
                        .splitOn("name")))
                .hasMessageContaining("cannot split on name");
    }
}
