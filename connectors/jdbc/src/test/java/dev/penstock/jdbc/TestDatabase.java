package dev.penstock.jdbc;

import dev.penstock.servers.LocalPostgres;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URL;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Assumptions;

/** The one database of this module's tests: PostgreSQL if it is installed and {@code -Dpenstock.h2} is not set, or else H2. */
final class TestDatabase {
    static final boolean IS_POSTGRES = LocalPostgres.isInstalled() && System.getProperty("penstock.h2") == null;
    static final String URL = start();
    static final Database DB = Database.at(URL);

    private static final AtomicInteger TABLES = new AtomicInteger();

    private TestDatabase() {}

    private static String start() {
        if (!IS_POSTGRES) {
            System.err.println(
                    "The JDBC tests run on H2, not on PostgreSQL. Those that need a real server are skipped.");
            return "jdbc:h2:mem:test;DB_CLOSE_DELAY=-1;USER=" + LocalPostgres.USER + ";PASSWORD="
                    + LocalPostgres.PASSWORD;
        }
        try {
            return LocalPostgres.start(false).url();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static void assumePostgres() {
        Assumptions.assumeTrue(IS_POSTGRES, "needs PostgreSQL");
    }

    /** Creates a table under a new name, and returns that. */
    static String newTable(String columns) throws SQLException {
        String name = "table" + TABLES.incrementAndGet();
        execute("CREATE TABLE " + name + " (" + columns + ")");
        return name;
    }

    /** Fills a table with a row for each n from 1 to {@code rows}. */
    static void fill(String table, String values, long rows) throws SQLException {
        String series = IS_POSTGRES ? "generate_series" : "SYSTEM_RANGE";
        execute("INSERT INTO " + table + " SELECT " + values + " FROM " + series + "(1, " + rows + ") s (n)");
    }

    static void execute(String sql) throws SQLException {
        try (Connection connection = DB.connect()) {
            connection.createStatement().execute(sql);
        }
    }

    /** The first column of a query's rows, as text. */
    static List<String> texts(String query) throws SQLException {
        try (Connection connection = DB.connect()) {
            ResultSet rows = connection.createStatement().executeQuery(query);
            List<String> texts = new ArrayList<>();
            while (rows.next()) {
                texts.add(rows.getString(1));
            }
            return texts;
        }
    }

    static List<Long> longs(String query) throws SQLException {
        return texts(query).stream().map(Long::valueOf).toList();
    }

    static List<Long> range(long from, long to) {
        return LongStream.range(from, to).boxed().toList();
    }
}
