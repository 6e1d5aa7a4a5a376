package dev.penstock.jdbc;

import static dev.penstock.servers.Jobs.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.penstock.io.Sink;
import dev.penstock.io.Sinks;
import dev.penstock.job.Job;
import dev.penstock.pipeline.Pipeline;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

@ParameterizedClass
@EnumSource(names = {"MARIADB", "CONNECTOR_J"})
class MariaDbTest extends WithEngine {
    @Parameter
    TestDatabase db;

    private String tableWithEngine(String engine) throws SQLException {
        String table = db.newTable("id BIGINT");
        db.execute("ALTER TABLE " + table + " ENGINE = " + engine);
        return table;
    }

    @ParameterizedTest
    @ValueSource(strings = {"MyISAM", "Aria", "MEMORY"})
    void tableWithoutTransactionsIsRefusedAtTheStart(String engine) throws SQLException {
        String table = tableWithEngine(engine);
        assertThatThrownBy(() -> write(List.of(new Id(1)), Jdbc.sink(db.database(), table, Id.class)))
                .hasMessageContainingAll(table, engine, "has no transactions", "ENGINE = InnoDB");
        assertThat(db.longs("SELECT id FROM " + table)).isEmpty();
    }

    @Test
    void tableWithoutTransactionsIsFoundBehindAnyStatementButMayBeRead() throws SQLException {
        String bad = tableWithEngine("MyISAM");
        String good = tableWithEngine("InnoDB");
        String audited = tableWithEngine("InnoDB");
        db.execute(
                "CREATE VIEW " + bad + "_view AS SELECT * FROM " + bad,
                "CREATE PROCEDURE " + bad + "_add (x BIGINT) INSERT INTO " + bad + " VALUES (x)",
                "CREATE TRIGGER " + bad + "_audit AFTER INSERT ON " + audited + " FOR EACH ROW CALL " + bad
                        + "_add(1)");
        for (String statement : List.of(
                "/* it's */ insert ignore `shop`.`" + bad + "` values (?)",
                "REPLACE INTO " + bad + "_view VALUES (?)",
                "UPDATE " + good + " g JOIN " + bad + " b USING (id) SET b.id = ?",
                "DELETE FROM " + bad + " WHERE id = ?",
                "CALL " + bad + "_add(?)",
                "INSERT INTO " + audited + " VALUES (?)")) {
            assertThatThrownBy(() -> write(List.of(1), Jdbc.sink(db.database(), statement, List::of)), statement)
                    .hasMessageContaining("has no transactions");
        }
        db.fill(bad, "n", 3);
        write(
                List.of(2),
                Jdbc.sink(db.database(), "INSERT INTO " + good + " SELECT id FROM " + bad + " WHERE id = ?", List::of));
        assertThat(db.longs("SELECT id FROM " + good)).containsExactly(2L);
    }

    @Test
    void markerTableNeedsTransactionsToo() throws SQLException {
        String markers = TestDatabase.newName();
        Sink<Id> sink =
                Jdbc.sink(db.database(), tableWithEngine("InnoDB"), Id.class).markerTable(markers);
        write(List.of(), sink);
        db.execute("ALTER TABLE " + markers + " ENGINE = MyISAM");
        assertThatThrownBy(() -> write(List.of(), sink)).hasMessageContainingAll(markers, "has no transactions");
    }

    @Test
    void timestampIsAnInstantWhateverTheServersZone() throws SQLException {
        record Event(Instant at) {}
        Instant noon = Instant.parse("2026-01-15T12:00:00Z");
        String table = db.newTable("at TIMESTAMPTZ");
        db.execute("INSERT INTO " + table + " VALUES (FROM_UNIXTIME(" + noon.getEpochSecond() + "))");
        write(List.of(new Event(noon)), Jdbc.sink(db.database(), table, Event.class));
        assertThat(db.texts("SELECT CONCAT(at) FROM " + table)).containsOnly("2026-01-15 14:00:00.000000");
        String query = "SELECT at FROM " + table;
        assertThat(read(Jdbc.source(db.database(), query, Instant.class))).containsExactly(noon, noon);
        assertThat(read(Jdbc.source(
                        db.database(), query, row -> row.getTimestamp(1).toInstant())))
                .containsExactly(noon, noon);
    }

    @Test
    void zeroDateIsNullAndOtherImpossibleTimesAreBad() throws SQLException {
        record Due(LocalDate v) {}
        assertThat(readOrBad(
                        Jdbc.source(db.database(), valuesIn(db, "DATE", "'0000-00-00'", "'2026-01-00'"), Due.class)))
                .containsExactlyInAnyOrder("Due[v=null]", "bad");
        assertThat(readOrBad(Jdbc.source(
                        db.database(), valuesIn(db, "TIME", "'25:00'", "'-01:00'", "'01:00'"), LocalTime.class)))
                .containsExactlyInAnyOrder("bad", "bad", "01:00");
    }

    @Test
    void signalAndValuesThatDoNotFitGoToFailures() throws SQLException {
        String table = db.newTable("mood ENUM('glad'), size DOUBLE");
        db.execute("CREATE TRIGGER " + table + "_guard BEFORE INSERT ON " + table + " FOR EACH ROW CASE NEW.size"
                + " WHEN 13 THEN SIGNAL SQLSTATE '45000' SET MYSQL_ERRNO = 30001; WHEN 14 THEN SIGNAL SQLSTATE 'X1234';"
                + " ELSE BEGIN END; END CASE");
        List<List<Object>> rows = List.of(
                List.of("glad", 1),
                List.of("sad", 2),
                List.of("glad", 13),
                List.of("glad", 14),
                List.of("glad", "1x"),
                List.of("glad", Double.NaN),
                List.of("x".repeat(17 << 20), 3),
                List.of("glad", 4));
        String insert = "INSERT INTO " + table + " VALUES (?, ?)";
        assertThat(rejectedOf(rows, Jdbc.sink(db.database(), insert, (List<Object> row) -> row)))
                .hasSize(6);
        assertThat(db.longs("SELECT CAST(size AS SIGNED) FROM " + table)).containsExactly(1L, 4L);
    }

    @Test
    void pooledConnectionComesBackAsItWas() throws Exception {
        String table = db.newTable("id BIGINT");
        String session = "SELECT CONCAT_WS(' ', @@time_zone, @@tx_isolation, @@net_write_timeout, @@autocommit)";
        try (Connection real = db.database().connect()) {
            List<String> before = TestDatabase.texts(real, session);
            Connection pooled = (Connection) Proxy.newProxyInstance(
                    Id.class.getClassLoader(),
                    new Class<?>[] {Connection.class},
                    (proxy, method, arguments) ->
                            method.getName().equals("close") ? null : method.invoke(real, arguments));
            write(List.of(new Id(1)), Jdbc.sink(Database.of(() -> pooled), table, Id.class));
            assertThat(read(Jdbc.source(Database.of(() -> pooled), "SELECT * FROM " + table, Id.class)))
                    .hasSize(1);
            assertThat(TestDatabase.texts(real, session)).isEqualTo(before);
        }
    }

    @Test
    void endlessResultStreamsAndIsLeftOnCancelling() throws Exception {
        AtomicLong rows = new AtomicLong();
        Pipeline p = Pipeline.create();
        p.readFrom(Jdbc.source(db.database(), "SELECT seq FROM seq_1_to_1000000000000; # all", Long.class))
                .peek(row -> rows.incrementAndGet())
                .writeTo(Sinks.noop());
        Job job = engine.newJob(p);
        await(job, () -> rows.get() > 5000);
        job.cancel();
        assertThatThrownBy(job::join).isInstanceOf(CancellationException.class);
        await(() -> db.texts("SELECT id FROM information_schema.processlist WHERE info LIKE 'SELECT seq%'")
                .isEmpty());
    }
}
