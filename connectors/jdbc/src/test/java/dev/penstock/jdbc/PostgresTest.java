package dev.penstock.jdbc;

import static dev.penstock.servers.Jobs.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.penstock.io.Sinks;
import dev.penstock.io.Sources;
import dev.penstock.job.Failure;
import dev.penstock.job.Job;
import dev.penstock.pipeline.Pipeline;
import dev.penstock.pipeline.Stage;
import dev.penstock.servers.LocalPgBouncer;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.DayOfWeek;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PostgresTest extends WithEngine {
    private final TestDatabase db = TestDatabase.POSTGRES;

    @Test
    void textGoesIntoJsonAndEnumColumns() throws SQLException {
        db.execute("CREATE TYPE mood AS ENUM ('SUNDAY')");
        String table = db.newTable("doc JSONB, mood mood");
        write(
                List.of("{\"a\": 1}"),
                Jdbc.sink(
                        db.database(),
                        "INSERT INTO " + table + " VALUES (?, ?)",
                        doc -> List.of(doc, DayOfWeek.SUNDAY)));
        assertThat(db.texts("SELECT (doc ->> 'a') || mood FROM " + table)).containsExactly("1SUNDAY");
    }

    @Test
    void everyKindOfBadRowGoesToFailuresWithoutCheckpoints() throws SQLException {
        String table = db.newTable("id INT UNIQUE DEFERRABLE INITIALLY DEFERRED, name VARCHAR(3) NOT NULL");
        List<List<Object>> rows = List.of(
                List.of(1, "one"),
                List.of(1, "dup"),
                List.of(2, "too long"),
                Arrays.asList(3, null),
                List.of(1L << 40, "big"),
                List.of(4, "a\0"),
                List.of("five", "txt"),
                List.of(6),
                List.of(7, new Object()),
                List.of(8, "end"));
        Pipeline p = Pipeline.create();
        p.readFrom(Sources.items(rows))
                .writeTo(Jdbc.sink(db.database(), "INSERT INTO " + table + " VALUES (?, ?)", (List<Object> row) -> row))
                .failures()
                .map(Failure::item)
                .writeTo(Sinks.list("bad"));
        engine.newJob(p).join();
        assertThat(db.texts("SELECT name FROM " + table + " ORDER BY id")).containsExactly("one", "end");
        assertThat(engine.getList("bad")).containsExactlyInAnyOrderElementsOf(rows.subList(1, 9));
    }

    @Test
    void connectionThatDropsIsAnErrorAndNotTheEnd() {
        String query =
                "SELECT n FROM generate_series(1, 5000) n WHERE n < 2500 OR pg_terminate_backend(pg_backend_pid())";
        Stage<Long> numbers = Pipeline.create().readFrom(Jdbc.source(db.database(), query, Long.class));
        numbers.failures().writeTo(Sinks.noop());
        assertThatThrownBy(() -> engine.collect(numbers)).hasMessageContaining("terminating connection");
    }

    @Test
    void cancellingDoesNotWaitForTheQuery() throws Exception {
        Pipeline p = Pipeline.create();
        p.readFrom(Jdbc.source(db.database(), "SELECT 1 FROM pg_sleep(3600)", Long.class))
                .writeTo(Sinks.noop());
        Job job = engine.newJob(p);
        await(
                job,
                () -> !db.texts("SELECT pid FROM pg_stat_activity WHERE wait_event = 'PgSleep'")
                        .isEmpty());
        job.cancel();
        assertThatThrownBy(job::join).isInstanceOf(CancellationException.class);
    }

    @Test
    void moneyIsReadAndWrittenAsADecimal() throws SQLException {
        record Price(BigDecimal amount) {}
        String table = db.newTable("amount MONEY");
        List<Price> prices = Stream.of("1234.50", "-92233720368547758.08", "0.05", "-999.00")
                .map(amount -> new Price(new BigDecimal(amount)))
                .toList();
        write(prices, Jdbc.sink(db.database(), table, Price.class));
        assertThat(read(Jdbc.source(db.database(), "SELECT * FROM " + table, Price.class)))
                .isEqualTo(prices);
        assertThat(read(Jdbc.source(db.database(), "SELECT (-1234.5)::money", double.class)))
                .containsExactly(-1234.5);
    }

    @Test
    void listIsAQuerysParameterAndMayHaveDimensions() throws SQLException {
        record Grid(List<List<Integer>> cells) {}
        String table = db.newTable("cells INT[][]");
        Grid grid = new Grid(List.of(List.of(1, 2), List.of(3, 4)));
        write(List.of(grid), Jdbc.sink(db.database(), table, Grid.class));
        String query = "SELECT * FROM " + table + " WHERE cells[2][1] = ANY (?) AND $x$;--$x$ <> E'\\';--'; -- it's";
        assertThat(read(Jdbc.source(db.database(), query, Grid.class).parameters(List.of(3, 9))))
                .containsExactly(grid);
    }

    @Test
    void batchIsParsedOnceWithoutAPooler() throws SQLException {
        String table = db.newTable("prepared BIGINT");
        String insert = "INSERT INTO " + table
                + " SELECT COUNT(*) + ? FROM pg_prepared_statements WHERE statement LIKE 'INSERT INTO " + table + "%'";
        write(List.of(0, 0, 0), Jdbc.sink(db.database(), insert, List::of));
        assertThat(db.longs("SELECT prepared FROM " + table)).containsExactly(1L, 1L, 1L);
    }

    @Test
    void jobBehindPgBouncerLeavesNothingInTheSession() throws Exception {
        assumeTrue(LocalPgBouncer.isInstalled(), "needs PgBouncer");
        String from = db.newTable("id BIGINT");
        String to = db.newTable("id BIGINT PRIMARY KEY CHECK (id <> 13)");
        db.fill(from, "n", 300);
        try (LocalPgBouncer bouncer = LocalPgBouncer.start(TestDatabase.postgres());
                Connection other = Database.at(bouncer.url())
                        .property("prepareThreshold", "0")
                        .connect()) {
            other.createStatement().execute("SET default_transaction_isolation = 'serializable'");
            String session =
                    "SELECT name || setting FROM pg_settings UNION SELECT name FROM pg_prepared_statements ORDER BY 1";
            List<String> before = TestDatabase.texts(other, session);
            Database pooled = Database.at(bouncer.url());
            List<Id> ids = read(Jdbc.source(pooled, "SELECT * FROM " + from, Id.class)
                    .splitOn("id")
                    .fetchSize(7));
            assertThat(rejectedOf(ids, Jdbc.sink(pooled, to, Id.class))).hasSize(1);
            assertThat(rejectedOf(ids, Jdbc.sink(pooled, to, Id.class).upsertOn("id")))
                    .hasSize(1);
            assertThat(TestDatabase.texts(other, session)).isEqualTo(before);
        }
        assertThat(db.longs("SELECT COUNT(*) FROM " + to)).containsExactly(299L);
    }
}
