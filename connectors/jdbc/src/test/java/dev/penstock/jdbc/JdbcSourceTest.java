package dev.penstock.jdbc;

import static dev.penstock.jdbc.TestDatabase.DB;
import static dev.penstock.jdbc.TestDatabase.assumePostgres;
import static dev.penstock.jdbc.TestDatabase.execute;
import static dev.penstock.jdbc.TestDatabase.fill;
import static dev.penstock.jdbc.TestDatabase.newTable;
import static dev.penstock.jdbc.TestDatabase.range;
import static dev.penstock.jdbc.TestDatabase.texts;
import static dev.penstock.servers.Jobs.await;
import static dev.penstock.servers.Jobs.checkpoints;
import static dev.penstock.servers.Jobs.lines;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.penstock.Penstock;
import dev.penstock.io.Sinks;
import dev.penstock.io.Source;
import dev.penstock.job.EngineConfig;
import dev.penstock.job.Failure;
import dev.penstock.job.Job;
import dev.penstock.pipeline.Pipeline;
import dev.penstock.pipeline.Stage;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JdbcSourceTest {
    private final Penstock engine = Penstock.embedded(new EngineConfig().setThreads(3));

    @TempDir
    Path directory;

    @AfterEach
    void close() {
        engine.close();
    }

    private <T> List<T> read(Source<T> source) {
        return engine.collect(Pipeline.create().readFrom(source));
    }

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
                newTable("customer_name VARCHAR(20), order_id INT, total NUMERIC(9,2), size VARCHAR(9), due DATE,"
                        + " placed TIMESTAMP, paid TIMESTAMP WITH TIME ZONE, rating INT, unused INT");
        execute("INSERT INTO " + table + " VALUES ('Zoë', 7, 12.50, 'LARGE', DATE '2026-03-04',"
                + " TIMESTAMP '2026-03-29 02:30:00', TIMESTAMP WITH TIME ZONE '2026-03-04 10:00:00+02', NULL, 1)");
        assertThat(read(Jdbc.source(DB, "SELECT * FROM " + table + ";", Order.class)))
                .containsExactly(new Order(
                        7,
                        "Zoë",
                        new BigDecimal("12.50"),
                        Size.LARGE,
                        LocalDate.of(2026, 3, 4),
                        Instant.parse("2026-03-29T02:30:00Z"),
                        Instant.parse("2026-03-04T08:00:00Z"),
                        null));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            BIGINT                   | n / 3 - 100
            BIGINT                   | 5
            BIGINT                   | NULL
            BIGINT                   | CASE MOD(n, 3) WHEN 0 THEN -9223372036854775807 - 1 WHEN 1 THEN 0 ELSE 9223372036854775807 END
            NUMERIC(30,3)            | n / 16.0 - 20
            DATE                     | DATE '2026-01-01' + CAST(n / 9 AS INT)
            TIMESTAMP                | TIMESTAMP '1969-12-31 23:59:00' + n * INTERVAL '0.25' SECOND
            TIMESTAMP WITH TIME ZONE | TIMESTAMP WITH TIME ZONE '2026-01-01 00:00:00+05' + n * INTERVAL '7' MINUTE
            """)
    void splitColumnWithNullsAndRepeatsGivesEveryRowOnce(String type, String value) throws SQLException {
        String table = newTable("id BIGINT, k " + type);
        fill(table, "n, CAST(CASE WHEN MOD(n, 7) > 0 THEN " + value + " END AS " + type + ")", 1000);
        assertThat(read(Jdbc.source(DB, "SELECT * FROM " + table + " -- all", row -> row.getLong("id"))
                        .splitOn("k", 5)))
                .containsExactlyInAnyOrderElementsOf(range(1, 1001));
    }

    @Test
    void emptyTableGivesNothing() throws SQLException {
        assertThat(read(Jdbc.source(DB, "SELECT id FROM " + newTable("id INT"), Long.class)
                        .splitOn("id")))
                .isEmpty();
    }

    @Test
    void parametersAreBoundAndNamesChecked() throws SQLException {
        String table = newTable("id INT, name VARCHAR(40)");
        execute("INSERT INTO " + table + " VALUES (1, 'a'), (2, 'x'' OR ''1''=''1'), (3, 'c')");
        JdbcSource<Long> source = Jdbc.source(DB, "SELECT id FROM " + table + " WHERE name = ?", Long.class);
        assertThat(read(source.parameters("x' OR '1'='1").splitOn("id"))).containsExactly(2L);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> source.splitOn("id) q; DROP TABLE x --"))
                .withMessageContaining("not the name of a column");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void restoresGiveEveryRowOnce(boolean split) throws Exception {
        String table = newTable("id BIGINT, k INT");
        fill(table, "n, CASE WHEN MOD(n, 50) > 0 THEN MOD(n * 7919, 1000) END", 6000);
        JdbcSource<Long> source = Jdbc.source(DB, "SELECT * FROM " + table, row -> row.getLong("id"));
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
        String table = newTable("id INT, cents NUMERIC(9,2)");
        execute("INSERT INTO " + table + " VALUES (1, 100), (2, 12.5), (3, NULL), (4, 7)");
        Source<Price> source = Jdbc.source(DB, "SELECT * FROM " + table + " ORDER BY id", Price.class);
        assertThatThrownBy(() -> read(source)).hasMessageContainingAll("row 2", "\"12.50\" in column", "failures()");

        Stage<Price> prices = Pipeline.create().readFrom(source);
        prices.failures().map(Failure::location).writeTo(Sinks.list("bad"));
        assertThat(engine.collect(prices)).containsExactly(new Price(1, 100), new Price(4, 7));
        assertThat(engine.getList("bad")).containsExactly("row 2", "row 3");
    }

    @Test
    void mistakesInTheQueryAreErrorsThatNameThem() throws SQLException {
        String table = newTable("id INT, name VARCHAR(9)");
        assertThatThrownBy(() -> read(Jdbc.source(DB, "SELECT * FROM nowhere", Price.class)))
                .hasMessageFindingMatch("(?i)nowhere.*(not exist|not found)");
        assertThatThrownBy(() -> read(Jdbc.source(DB, "SELECT * FROM " + table, Price.class)))
                .hasMessageContaining("No column matches the field cents");
        assertThatThrownBy(() -> read(Jdbc.source(DB, "SELECT * FROM " + table, Long.class)))
                .hasMessageContaining("read from one column");
        assertThatThrownBy(() -> read(Jdbc.source(DB, "SELECT name FROM " + table, String.class)
                        .splitOn("name")))
                .hasMessageContaining("cannot split on name");
    }

    @Test
    void connectionThatDropsIsAnErrorAndNotTheEnd() {
        assumePostgres();
        String query =
                "SELECT n FROM generate_series(1, 5000) n WHERE n < 2500 OR pg_terminate_backend(pg_backend_pid())";
        Stage<Long> numbers = Pipeline.create().readFrom(Jdbc.source(DB, query, Long.class));
        numbers.failures().writeTo(Sinks.noop());
        assertThatThrownBy(() -> engine.collect(numbers)).hasMessageContaining("terminating connection");
    }

    @Test
    void cancellingDoesNotWaitForTheQuery() throws Exception {
        assumePostgres();
        Pipeline p = Pipeline.create();
        p.readFrom(Jdbc.source(DB, "SELECT 1 FROM pg_sleep(3600)", Long.class)).writeTo(Sinks.noop());
        Job job = engine.newJob(p);
        await(
                job,
                () -> !texts("SELECT pid FROM pg_stat_activity WHERE wait_event = 'PgSleep'")
                        .isEmpty());
        job.cancel();
        assertThatThrownBy(job::join).isInstanceOf(CancellationException.class);
    }
}
