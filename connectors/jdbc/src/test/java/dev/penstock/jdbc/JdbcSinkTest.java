package dev.penstock.jdbc;

import static dev.penstock.jdbc.TestDatabase.DB;
import static dev.penstock.jdbc.TestDatabase.assumePostgres;
import static dev.penstock.jdbc.TestDatabase.execute;
import static dev.penstock.jdbc.TestDatabase.longs;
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
import dev.penstock.io.Sink;
import dev.penstock.io.Sinks;
import dev.penstock.io.Source;
import dev.penstock.io.Sources;
import dev.penstock.io.TestSources;
import dev.penstock.io.WriteAheadTarget;
import dev.penstock.job.EngineConfig;
import dev.penstock.job.Failure;
import dev.penstock.job.Job;
import dev.penstock.job.JobConfig;
import dev.penstock.pipeline.Pipeline;
import dev.penstock.pipeline.SinkStage;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.TimeZone;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JdbcSinkTest {
    private final Penstock engine = Penstock.embedded(new EngineConfig().setThreads(2));

    @TempDir
    Path directory;

    record Id(long id) {}

    @AfterEach
    void close() {
        engine.close();
    }

    private <T> void write(List<T> items, Sink<T> sink) {
        Pipeline p = Pipeline.create();
        p.readFrom(Sources.items(items)).writeTo(sink);
        engine.newJob(p).join();
    }

    private static SinkStage ids(Pipeline p, long count, Database database, String table) {
        return p.readFrom(Sources.generate(count, Id::new)).writeTo(Jdbc.sink(database, table, Id.class));
    }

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
        String table = newTable("text VARCHAR(99), whole INT, real1 DOUBLE PRECISION, exact NUMERIC(9,2), flag BOOLEAN,"
                + " uuid UUID, weekday VARCHAR(9), due DATE, wall TIMESTAMP, zoned TIMESTAMP WITH TIME ZONE,"
                + " zoneless TIMESTAMP, untouched INT DEFAULT 5");
        Instant time = Instant.parse("2026-03-29T02:30:00.123456Z");
        List<Everything> items = List.of(
                new Everything(
                        "'); DROP TABLE " + table + "; -- ? \\ 😀",
                        -1,
                        0.1,
                        new BigDecimal("1.50"),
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
            write(items, Jdbc.sink(DB, table, Everything.class));
            Source<Everything> source = Jdbc.source(DB, "SELECT * FROM " + table + " ORDER BY whole", Everything.class);
            assertThat(engine.collect(Pipeline.create().readFrom(source))).isEqualTo(items);
        } finally {
            TimeZone.setDefault(zone);
        }
        assertThat(texts("SELECT zoneless FROM " + table + " WHERE flag"))
                .containsExactly("2026-03-29 02:30:00.123456");
        assertThat(longs("SELECT untouched FROM " + table)).containsExactly(5L, 5L);
    }

    @Test
    void textGoesIntoJsonAndEnumColumns() throws SQLException {
        assumePostgres();
        execute("CREATE TYPE mood AS ENUM ('SUNDAY')");
        String table = newTable("doc JSONB, mood mood");
        write(
                List.of("{\"a\": 1}"),
                Jdbc.sink(DB, "INSERT INTO " + table + " VALUES (?, ?)", doc -> List.of(doc, DayOfWeek.SUNDAY)));
        assertThat(texts("SELECT (doc ->> 'a') || mood FROM " + table)).containsExactly("1SUNDAY");
    }

    record Total(String adId, long clicks) {}

    @Test
    void upsertKeepsTheLastRowOfEachKey() throws SQLException {
        String table = newTable("\"Ad Id\" VARCHAR(9) PRIMARY KEY, clicks BIGINT");
        List<Total> totals =
                range(0, 1000).stream().map(i -> new Total("ad" + i % 3, i)).toList();
        write(totals, Jdbc.sink(DB, table, Total.class).upsertOn("ad_id"));
        assertThat(longs("SELECT clicks FROM " + table + " ORDER BY 1")).containsExactly(997L, 998L, 999L);
    }

    @Test
    void statementOfTheUsersOwnAppliesEachItemOnce() throws SQLException {
        String table = newTable("id INT, total BIGINT");
        execute("INSERT INTO " + table + " VALUES (0, 0), (1, 0)");
        write(
                range(0, 100),
                Jdbc.sink(DB, "UPDATE " + table + " SET total = total + ? WHERE id = ?", i -> List.of(i, i % 2)));
        assertThat(longs("SELECT total FROM " + table + " ORDER BY id")).containsExactly(2450L, 2500L);
    }

    /** A real connection that is cut at some of its commits: before the server hears of one, or before its reply arrives. */
    private static Connection dropping(AtomicInteger commits, boolean afterCommit) throws SQLException {
        Connection real = DB.connect();
        return (Connection) Proxy.newProxyInstance(
                Id.class.getClassLoader(), new Class<?>[] {Connection.class}, (proxy, method, arguments) -> {
                    if (method.getName().equals("commit") && commits.incrementAndGet() % 3 == 0) {
                        if (afterCommit) {
                            real.commit();
                        }
                        real.close();
                        throw new SQLException("An I/O error occurred while sending to the backend", "08006");
                    }
                    try {
                        return method.invoke(real, arguments);
                    } catch (InvocationTargetException e) {
                        throw e.getCause();
                    }
                });
    }

    @ParameterizedTest
    @CsvSource({"false, false", "false, true", "true, false", "true, true"})
    void connectionThatDropsAroundACommitLeavesEachRowOnce(boolean afterCommit, boolean checkpointing)
            throws SQLException {
        String table = newTable("id BIGINT, filler VARCHAR(2000)");
        AtomicInteger commits = new AtomicInteger();
        Database flaky = Database.of(() -> dropping(commits, afterCommit));
        write(List.of(), Jdbc.sink(DB, table, Id.class));
        Pipeline p = Pipeline.create();
        p.readFrom(Sources.generate(3000, i -> i))
                .setParallelism(1)
                .writeTo(
                        Jdbc.sink(flaky, "INSERT INTO " + table + " VALUES (?, ?)", i -> List.of(i, "x".repeat(2000))));
        engine.newJob(p, checkpointing ? checkpoints(directory, 5) : new JobConfig())
                .join();
        assertThat(commits.get()).isGreaterThan(6);
        assertThat(longs("SELECT id FROM " + table + " ORDER BY id")).isEqualTo(range(0, 3000));
    }

    @Test
    void sessionThatWasOvertakenCannotWrite() throws Exception {
        String table = newTable("id BIGINT");
        write(List.of(), Jdbc.sink(DB, table, Id.class));
        Command insert = new Command.Given("INSERT INTO " + table + " VALUES (?)");
        MarkerTable markers = new MarkerTable("penstock_commits");
        BatchSession current = new BatchSession(DB, insert, markers, table);
        for (long record = 0; record < 3; record++) {
            current.write(
                    new WriteAheadTarget.Marker(record, record + 1, null, 0), List.<Object[]>of(new Object[] {record}));
        }
        current.close();
        for (long record : range(0, 3)) {
            BatchSession former = new BatchSession(DB, insert, markers, table);
            WriteAheadTarget.Marker marker = new WriteAheadTarget.Marker(record, record + 1, null, 0);
            assertThatThrownBy(() -> former.write(marker, List.<Object[]>of(new Object[] {record})))
                    .isInstanceOf(SQLException.class);
            former.close();
        }
        assertThat(longs("SELECT id FROM " + table + " ORDER BY id")).isEqualTo(range(0, 3));
        assertThat(longs("SELECT end_record FROM penstock_commits WHERE writer = '" + table + "'"))
                .containsExactly(3L);
    }

    @Test
    void rejectedRowsFailTheJobAndGoToFailuresAddedOnRestore() throws Exception {
        String table = newTable("id BIGINT CHECK (MOD(id, 400) <> 13)");
        JobConfig config = checkpoints(directory, 10_000).setRestartLimit(1);
        Pipeline strict = Pipeline.create();
        ids(strict, 1000, DB, table);
        assertThatThrownBy(engine.newJob(strict, config)::join)
                .hasMessageContainingAll("\"jdbcSink\" failed on [", "13]", "failures()")
                .hasMessageFindingMatch("(?i)check constraint");

        Pipeline lenient = Pipeline.create();
        ids(lenient, 1000, DB, table).failures().map(Failure::item).writeTo(Sinks.files(directory.resolve("bad")));
        engine.newJob(lenient, config).join();
        assertThat(lines(directory.resolve("bad"))).containsExactlyInAnyOrder("[13]", "[413]", "[813]");
        assertThat(longs("SELECT id FROM " + table + " ORDER BY id"))
                .isEqualTo(range(0, 1000).stream().filter(id -> id % 400 != 13).toList());
    }

    @Test
    void rejectionsComeOnceThroughRestoresAndTheirMarkersAreDeleted() throws Exception {
        String table = newTable("id BIGINT CHECK (MOD(id, 10) <> 3)");
        String letters = newTable("item VARCHAR(99), reason VARCHAR(2000)");
        String markers = table + "_markers";
        Pipeline p = Pipeline.create();
        p.readFrom(TestSources.itemStream(300))
                .withoutTimestamps()
                .filter(event -> event.sequence() < 300)
                .map(event -> new Id(event.sequence()))
                .writeTo(Jdbc.sink(DB, table, Id.class).markerTable(markers))
                .failures()
                .writeTo(Jdbc.sink(
                        DB,
                        "INSERT INTO " + letters + " VALUES (?, ?)",
                        bad -> List.of(bad.item().toString(), bad.cause().getMessage())));
        Job job = engine.newJob(p, checkpoints(directory, 20));
        for (int rows = 50; rows <= 150; rows += 50) {
            int enough = rows;
            await(job, () -> longs("SELECT id FROM " + table).size() >= enough);
            job.restart();
        }
        await(job, () -> texts("SELECT item FROM " + letters).contains("[293]"));
        job.restart();
        await(job, () -> longs("SELECT id FROM " + table).contains(299L));
        job.suspend();
        assertThat(texts("SELECT item FROM " + letters))
                .containsExactlyInAnyOrderElementsOf(
                        range(0, 30).stream().map(i -> "[" + (10 * i + 3) + "]").toList());
        assertThat(texts("SELECT reason FROM " + letters))
                .allMatch(reason -> reason.matches("(?is).*check constraint.*"));
        assertThat(longs("SELECT id FROM " + table)).hasSize(270).doesNotHaveDuplicates();
        assertThat(longs("SELECT first_record FROM " + markers + " WHERE rejection IS NULL"))
                .hasSizeLessThan(6);
    }

    @Test
    void everyKindOfBadRowGoesToFailuresWithoutCheckpoints() throws SQLException {
        assumePostgres();
        String table = newTable("id INT UNIQUE DEFERRABLE INITIALLY DEFERRED, name VARCHAR(3) NOT NULL");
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
                .writeTo(Jdbc.sink(DB, "INSERT INTO " + table + " VALUES (?, ?)", (List<Object> row) -> row))
                .failures()
                .map(Failure::item)
                .writeTo(Sinks.list("bad"));
        engine.newJob(p).join();
        assertThat(texts("SELECT name FROM " + table + " ORDER BY id")).containsExactly("one", "end");
        assertThat(engine.getList("bad")).containsExactlyInAnyOrderElementsOf(rows.subList(1, 9));
    }

    @Test
    void mistakesAreErrorsEvenWithoutOutput() throws SQLException {
        String table = newTable("id INT");
        assertThatThrownBy(() -> write(List.of(), Jdbc.sink(DB, "nowhere", Id.class)))
                .hasMessageFindingMatch("(?i)nowhere.*(not exist|not found)");
        assertThatThrownBy(() -> write(List.of(), Jdbc.sink(DB, "INSERT INTO nowhere VALUES (?)", List::of)))
                .hasMessageFindingMatch("(?i)nowhere.*(not exist|not found)");
        assertThatThrownBy(() -> write(List.of(), Jdbc.sink(DB, table, Total.class)))
                .hasMessageContaining("No column matches the field adId");
        assertThatThrownBy(() -> write(List.of(), Jdbc.sink(DB, table, Id.class).upsertOn("name")))
                .hasMessageContaining("cannot upsert on name");
        assertThatThrownBy(() -> write(List.of(), Jdbc.sink(DB, table, Id.class).markerTable(table)))
                .hasMessageContaining("needs a table for its markers");
        assertThatIllegalArgumentException().isThrownBy(() -> Jdbc.sink(DB, "a; DROP TABLE b", Id.class));
    }
}
