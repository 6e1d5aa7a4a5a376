package dev.penstock.benchmarks.workloads.servers;

import dev.penstock.benchmarks.engines.Loops;
import dev.penstock.benchmarks.engines.PenstockEngine;
import dev.penstock.benchmarks.harness.Checksum;
import dev.penstock.benchmarks.harness.Throughput;
import dev.penstock.benchmarks.harness.Trial;
import dev.penstock.benchmarks.harness.Workload;
import dev.penstock.benchmarks.harness.Writing;
import dev.penstock.benchmarks.input.Seeded;
import dev.penstock.io.Sources;
import dev.penstock.jdbc.Database;
import dev.penstock.jdbc.Jdbc;
import dev.penstock.pipeline.Pipeline;
import dev.penstock.servers.LocalPostgres;
import java.io.IOException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads and inserts rows of four columns in PostgreSQL. The bare client reads in no order, and commits once. */
final class JdbcRates {
    private static final int BATCH_ROWS = 4096;
    private static final Set<String> INPUTS = new HashSet<>();
    private static @Nullable Database database;

    record Row(long id, long account, String name, long cents) {
        static Row of(long id) {
            long bits = Seeded.mix(id);
            return new Row(id, bits & 0xffff, "customer-" + (bits >>> 44), bits >>> 50);
        }

        static void add(Checksum sum, Row row) {
            sum.add(Checksum.fingerprint(row.id + row.account, row.name.hashCode(), row.cents));
        }
    }

    private JdbcRates() {}

    static Workload read() {
        Throughput.Job prepare = trial -> input(trial.size());
        return BareClient.compare(
                "jdbc-read",
                4_000_000,
                new Throughput(prepare, JdbcRates::readWithPenstock),
                new Throughput(prepare, trial -> select(input(trial.size()), trial.size())));
    }

    static Workload write() {
        return BareClient.compare(
                "jdbc-write",
                1_500_000,
                writing(JdbcRates::writeWithPenstock),
                writing((table, size, trial) -> insert(table, size)));
    }

    private static Writing writing(Writing.Job job) {
        return new Writing(
                () -> create("output"), job, table -> select(table, 0), table -> execute("DROP TABLE " + table));
    }

    private static synchronized Database database() throws IOException {
        database = database == null ? Database.at(LocalPostgres.start(true).url()) : database;
        return database;
    }

    private static void execute(String sql) throws IOException, SQLException {
        try (Connection connection = database().connect();
                Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    private static String create(String table) throws IOException, SQLException {
        execute("CREATE TABLE " + table + " (id BIGINT, account BIGINT, name TEXT, cents BIGINT)");
        return table;
    }

    /** A table in the order of its primary key, as one that was filled over time is. */
    private static String input(long size) throws IOException, SQLException {
        String table = "input" + size;
        if (INPUTS.add(table)) {
            execute("INSERT INTO " + create(table)
                    + " SELECT n, n * 7919 % 65536, 'customer-' || n * 31 % 1000000, n % 16384"
                    + " FROM generate_series(0::bigint, " + (size - 1) + ") n");
            execute("ALTER TABLE " + table + " ADD PRIMARY KEY (id)");
            execute("VACUUM ANALYZE " + table);
            execute("CHECKPOINT");
        }
        return table;
    }

    private static void readWithPenstock(Trial trial) throws IOException, SQLException {
        Pipeline pipeline = Pipeline.create();
        pipeline.readFrom(Jdbc.source(database(), "SELECT * FROM " + input(trial.size()), Row.class)
                        .splitOn("id"))
                .writeTo(PenstockEngine.checksum(Row::add));
        PenstockEngine.run(pipeline, trial);
    }

    private static void writeWithPenstock(String table, long size, Trial trial) throws IOException {
        Pipeline pipeline = Pipeline.create();
        pipeline.readFrom(Sources.generate(size, Row::of)).writeTo(Jdbc.sink(database(), table, Row.class));
        PenstockEngine.run(pipeline, trial);
    }

    /** Each thread reads a share of the ids below {@code size}, and the last one also all above. */
    private static void select(String table, long size) throws Exception {
        BareClient.onEachThread(thread -> {
            try (Connection connection = database().connect();
                    PreparedStatement select =
                            connection.prepareStatement("SELECT * FROM " + table + " WHERE id >= ? AND id < ?")) {
                connection.setAutoCommit(false);
                select.setFetchSize(1000);
                select.setLong(1, size * thread / Loops.THREADS);
                select.setLong(2, thread + 1 == Loops.THREADS ? Long.MAX_VALUE : size * (thread + 1) / Loops.THREADS);
                Checksum sum = Checksum.open();
                ResultSet rows = select.executeQuery();
                while (rows.next()) {
                    Row.add(sum, new Row(rows.getLong(1), rows.getLong(2), rows.getString(3), rows.getLong(4)));
                }
            }
        });
    }

    private static void insert(String table, long size) throws Exception {
        BareClient.onEachThread(thread -> {
            try (Connection connection =
                            database().property("reWriteBatchedInserts", "true").connect();
                    PreparedStatement insert =
                            connection.prepareStatement("INSERT INTO " + table + " VALUES (?, ?, ?, ?)")) {
                connection.setAutoCommit(false);
                int batched = 0;
                for (long i = thread; i < size; i += Loops.THREADS) {
                    Row row = Row.of(i);
                    insert.setLong(1, row.id);
                    insert.setLong(2, row.account);
                    insert.setString(3, row.name);
                    insert.setLong(4, row.cents);
                    insert.addBatch();
                    if (++batched % BATCH_ROWS == 0) {
                        insert.executeBatch();
                    }
                }
                insert.executeBatch();
                connection.commit();
            }
        });
    }
}
