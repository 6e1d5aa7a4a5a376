package dev.penstock.jdbc;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.penstock.servers.LocalMariaDb;
import dev.penstock.servers.LocalPostgres;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.LongStream;

/** The databases of this module's tests. Each starts when it is first used, and a test is skipped if its server is not installed. */
enum TestDatabase {
    POSTGRES,
    MARIADB,
    /** MariaDB through MySQL's driver. */
    CONNECTOR_J,
    SQLITE,
    H2;

    private static final AtomicInteger TABLES = new AtomicInteger();
    private static LocalPostgres postgres;
    private static LocalMariaDb mariaDb;
    private static Path sqliteFile;

    static synchronized LocalPostgres postgres() throws IOException {
        assumeTrue(LocalPostgres.isInstalled(), "needs PostgreSQL");
        if (postgres == null) {
            postgres = LocalPostgres.start(false);
        }
        return postgres;
    }

    private static synchronized LocalMariaDb mariaDb() throws IOException, InterruptedException {
        assumeTrue(LocalMariaDb.isInstalled(), "needs MariaDB");
        if (mariaDb == null) {
            mariaDb = LocalMariaDb.start();
        }
        return mariaDb;
    }

    private static synchronized Path sqliteFile() throws IOException {
        if (sqliteFile == null) {
            sqliteFile = Files.createTempFile("penstock", ".sqlite");
            sqliteFile.toFile().deleteOnExit();
        }
        return sqliteFile;
    }

    String url() {
        try {
            return switch (this) {
                case POSTGRES -> postgres().url();
                case MARIADB -> mariaDb().url("mariadb");
                case CONNECTOR_J -> mariaDb().url("mysql");
                case SQLITE -> "jdbc:sqlite:" + sqliteFile() + "?synchronous=off&foreign_keys=true&busy_timeout=60000";
                case H2 -> "jdbc:h2:mem:test;DB_CLOSE_DELAY=-1";
            };
        } catch (IOException | InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    Database database() {
        return Database.at(url());
    }

    boolean isMariaDb() {
        return this == MARIADB || this == CONNECTOR_J;
    }

    static String newName() {
        return "table" + TABLES.incrementAndGet();
    }

    /** Creates a table under a new name, and returns that. The columns are written as for PostgreSQL. */
    String newTable(String columns) throws SQLException {
        String name = newName();
        execute("CREATE TABLE " + name + " (" + translate(columns) + ")");
        return name;
    }

    String translate(String sql) {
        if (isMariaDb()) {
            return sql.replaceAll("\\bTIMESTAMP\\b", "DATETIME(6)")
                    .replace("TIMESTAMPTZ", "TIMESTAMP(6) NULL")
                    .replace("BYTEA", "BLOB")
                    .replace('"', '`');
        }
        return this == H2 ? sql.replace("TIMESTAMPTZ", "TIMESTAMP WITH TIME ZONE") : sql;
    }

    /** Fills a table with a row for each n from 1 to {@code rows}. */
    void fill(String table, String values, long rows) throws SQLException {
        String series = switch (this) {
            case POSTGRES -> "generate_series(1, %d) s (n)";
            case MARIADB, CONNECTOR_J -> "(SELECT CAST(seq AS SIGNED) AS n FROM seq_1_to_%d) s";
            case SQLITE ->
                "(WITH RECURSIVE s (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM s WHERE n < %d) SELECT n FROM s)";
            case H2 -> "SYSTEM_RANGE(1, %d) s (n)";
        };
        execute("INSERT INTO " + table + " SELECT " + values + " FROM " + series.formatted(rows));
    }

    /** Runs statements in one session. */
    void execute(String... statements) throws SQLException {
        try (Connection connection = database().connect()) {
            for (String sql : statements) {
                connection.createStatement().execute(sql);
            }
        }
    }

    /** The first column of a query's rows, as text. */
    List<String> texts(String query) throws SQLException {
        try (Connection connection = database().connect()) {
            return texts(connection, query);
        }
    }

    static List<String> texts(Connection connection, String query) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            ResultSet rows = statement.executeQuery(query);
            List<String> texts = new ArrayList<>();
            while (rows.next()) {
                texts.add(rows.getString(1));
            }
            return texts;
        }
    }

    List<Long> longs(String query) throws SQLException {
        return texts(query).stream().map(Long::valueOf).toList();
    }

    static List<Long> range(long from, long to) {
        return LongStream.range(from, to).boxed().toList();
    }
}
