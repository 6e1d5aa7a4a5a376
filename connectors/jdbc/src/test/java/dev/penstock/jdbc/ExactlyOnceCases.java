package dev.penstock.jdbc;

import static dev.penstock.jdbc.TestDatabase.range;
import static dev.penstock.servers.Jobs.await;
import static dev.penstock.servers.Jobs.checkpoints;
import static dev.penstock.servers.Jobs.lines;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.penstock.io.Sinks;
import dev.penstock.io.Sources;
import dev.penstock.io.TestSources;
import dev.penstock.io.WriteAheadTarget;
import dev.penstock.job.Failure;
import dev.penstock.job.Job;
import dev.penstock.job.JobConfig;
import dev.penstock.pipeline.Pipeline;
import dev.penstock.pipeline.SinkStage;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Markers through dropped connections, rejections and restores. They are slow, so only PostgreSQL has them by default. */
abstract class ExactlyOnceCases extends WithEngine {
    @Parameter
    TestDatabase db;

    private static SinkStage ids(Pipeline p, long count, Database database, String table) {
        return p.readFrom(Sources.generate(count, Id::new)).writeTo(Jdbc.sink(database, table, Id.class));
    }

    /** A real connection that is cut at some of its commits: before the server hears of one, or before its reply arrives. */
    private Connection dropping(AtomicInteger commits, boolean afterCommit) throws SQLException {
        Connection real = db.database().connect();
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
        String table = db.newTable("id BIGINT, filler VARCHAR(2000)");
        AtomicInteger commits = new AtomicInteger();
        Database flaky = Database.of(() -> dropping(commits, afterCommit));
        write(List.of(), Jdbc.sink(db.database(), table, Id.class));
        Pipeline p = Pipeline.create();
        p.readFrom(Sources.generate(3000, i -> i))
                .setParallelism(1)
                .writeTo(
                        Jdbc.sink(flaky, "INSERT INTO " + table + " VALUES (?, ?)", i -> List.of(i, "x".repeat(2000))));
        engine.newJob(p, checkpointing ? checkpoints(directory, 5) : new JobConfig())
                .join();
        assertThat(commits.get()).isGreaterThan(6);
        assertThat(db.longs("SELECT id FROM " + table + " ORDER BY id")).isEqualTo(range(0, 3000));
    }

    @Test
    void sessionThatWasOvertakenCannotWrite() throws Exception {
        String table = db.newTable("id BIGINT");
        write(List.of(), Jdbc.sink(db.database(), table, Id.class));
        Command insert = new Command.Given("INSERT INTO " + table + " VALUES (?)");
        Destination destination = new Destination(insert, "penstock_commits");
        BatchSession current = new BatchSession(db.database(), destination, table);
        for (long record = 0; record < 3; record++) {
            current.write(
                    new WriteAheadTarget.Marker(record, record + 1, null, 0), List.<Object[]>of(new Object[] {record}));
        }
        current.close();
        for (long record : range(0, 3)) {
            BatchSession former = new BatchSession(db.database(), destination, table);
            WriteAheadTarget.Marker marker = new WriteAheadTarget.Marker(record, record + 1, null, 0);
            assertThatThrownBy(() -> former.write(marker, List.<Object[]>of(new Object[] {record})))
                    .isInstanceOf(SQLException.class);
            former.close();
        }
        assertThat(db.longs("SELECT id FROM " + table + " ORDER BY id")).isEqualTo(range(0, 3));
        assertThat(db.longs("SELECT end_record FROM penstock_commits WHERE writer = '" + table + "'"))
                .containsExactly(3L);
    }

    @Test
    void rejectedRowsFailTheJobAndGoToFailuresAddedOnRestore() throws Exception {
        String table = db.newTable("id BIGINT CHECK (MOD(id, 400) <> 13)");
        JobConfig config = checkpoints(directory, 10_000).setRestartLimit(1);
        Pipeline strict = Pipeline.create();
        ids(strict, 1000, db.database(), table);
        assertThatThrownBy(engine.newJob(strict, config)::join)
                .hasMessageContainingAll("\"jdbcSink\" failed on [", "13]", "failures()")
                .hasMessageFindingMatch("(?i)constraint");

        Pipeline lenient = Pipeline.create();
        ids(lenient, 1000, db.database(), table)
                .failures()
                .map(Failure::item)
                .writeTo(Sinks.files(directory.resolve("bad")));
        engine.newJob(lenient, config).join();
        assertThat(lines(directory.resolve("bad"))).containsExactlyInAnyOrder("[13]", "[413]", "[813]");
        assertThat(db.longs("SELECT id FROM " + table + " ORDER BY id"))
                .isEqualTo(range(0, 1000).stream().filter(id -> id % 400 != 13).toList());
    }

    @Test
    void rejectionsComeOnceThroughRestoresAndTheirMarkersAreDeleted() throws Exception {
        String table = db.newTable("id BIGINT CHECK (MOD(id, 10) <> 3)");
        String letters = db.newTable("item VARCHAR(99), reason VARCHAR(2000)");
        String markers = table + "_markers";
        Pipeline p = Pipeline.create();
        p.readFrom(TestSources.itemStream(300))
                .withoutTimestamps()
                .filter(event -> event.sequence() < 300)
                .map(event -> new Id(event.sequence()))
                .writeTo(Jdbc.sink(db.database(), table, Id.class).markerTable(markers))
                .failures()
                .writeTo(Jdbc.sink(
                        db.database(),
                        "INSERT INTO " + letters + " VALUES (?, ?)",
                        bad -> List.of(bad.item().toString(), bad.cause().getMessage())));
        Job job = engine.newJob(p, checkpoints(directory, 20));
        for (int rows = 50; rows <= 150; rows += 50) {
            int enough = rows;
            await(job, () -> db.longs("SELECT id FROM " + table).size() >= enough);
            job.restart();
        }
        await(job, () -> db.texts("SELECT item FROM " + letters).contains("[293]"));
        job.restart();
        await(job, () -> db.longs("SELECT id FROM " + table).contains(299L));
        job.suspend();
        assertThat(db.texts("SELECT item FROM " + letters))
                .containsExactlyInAnyOrderElementsOf(
                        range(0, 30).stream().map(i -> "[" + (10 * i + 3) + "]").toList());
        assertThat(db.texts("SELECT reason FROM " + letters)).allMatch(reason -> reason.matches("(?is).*constraint.*"));
        assertThat(db.longs("SELECT id FROM " + table)).hasSize(270).doesNotHaveDuplicates();
        assertThat(db.longs("SELECT first_record FROM " + markers + " WHERE rejection IS NULL"))
                .hasSizeLessThan(6);
    }
}
