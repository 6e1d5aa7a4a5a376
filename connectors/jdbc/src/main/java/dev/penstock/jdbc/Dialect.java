package dev.penstock.jdbc;

import java.sql.Connection;
import java.sql.ParameterMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.OffsetDateTime;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * All that differs between databases, for one {@link Line}. This class serves a database that Penstock does not know: it uses only
 * what JDBC guarantees, and refuses the rest. Each subclass overrides what its database does otherwise.
 */
sealed class Dialect permits PostgresDialect, MariaDialect, SqliteDialect, H2Dialect {
    /** The classes of SQLSTATE that blame a row: cardinality, data, constraints, a view's check and a trigger's exception. */
    private static final List<String> ABOUT_A_ROW = List.of("21", "22", "23", "27", "44", "45");

    /** Those that blame a statement: what it names is missing or forbidden, or it is no SQL. */
    private static final List<String> ABOUT_A_STATEMENT = List.of("0A", "21S", "3F", "42");

    final Line line;

    Dialect(Line line) {
        this.line = line;
    }

    static Dialect of(Line line) throws SQLException {
        return switch (line.connection.getMetaData().getDatabaseProductName()) {
            case "PostgreSQL" -> new PostgresDialect(line);
            case "MariaDB", "MySQL" -> new MariaDialect(line);
            case "SQLite" -> new SqliteDialect(line);
            case "H2" -> new H2Dialect(line);
            default -> new Dialect(line);
        };
    }

    /** Settings for the driver of a URL, which hold unless the user gives others. */
    static Map<String, String> driverDefaults(String url, Database.Use use) {
        return switch (url.split(":", -1)[1]) {
            case "postgresql" -> PostgresDialect.driverDefaults(use);
            case "mariadb", "mysql" -> MariaDialect.driverDefaults(use);
            default -> Map.of();
        };
    }

    static boolean hasState(SQLException failure, List<String> prefixes) {
        return prefixes.stream().anyMatch(Objects.toString(failure.getSQLState(), "")::startsWith);
    }

    /** Interrupts a database that runs in this process, whose driver cannot abort a connection. */
    static void cancel(Collection<Statement> running) throws SQLException {
        for (Statement statement : running) {
            statement.cancel();
        }
    }

    final String product() throws SQLException {
        return line.connection.getMetaData().getDatabaseProductName();
    }

    // Sessions and transactions

    /** Sets up a new connection. What it changes, it has the line undo. */
    void startSession() throws SQLException {}

    /** Held through a sink's transaction. Unless it is shared, writers work at the same time. */
    Lock writersTurn() {
        return new ReentrantLock();
    }

    /** Comes first in a sink's transaction, which must see what others commit meanwhile. */
    void beginDurable() throws SQLException {
        Connection connection = line.connection;
        int former = connection.getTransactionIsolation();
        int wanted = Connection.TRANSACTION_READ_COMMITTED;
        if (former != wanted && connection.getMetaData().supportsTransactionIsolationLevel(wanted)) {
            connection.setTransactionIsolation(wanted);
            line.onClose(() -> connection.setTransactionIsolation(former));
        }
    }

    /** Makes what was committed survive a crash, where a commit alone does not. */
    void sync() throws SQLException {}

    void rollBack() throws SQLException {
        line.connection.rollback();
    }

    /** Ends a call that is under way, from another thread. */
    void interrupt(Collection<Statement> running) throws SQLException {
        line.connection.abort(Runnable::run);
    }

    /** Whether a transaction failed only because another was in its way. */
    boolean isConflict(SQLException failure) {
        return hasState(failure, List.of("40001"));
    }

    // SQL

    /** The pattern of a string or a quoted name, in which a semicolon ends nothing. */
    String quotedText() {
        return "'[^']*+'|\"[^\"]*+\"";
    }

    /** The pattern of a comment. */
    String comment() {
        return "--[^\\n]*+|/\\*.*?\\*/";
    }

    /** A condition that holds for a null in the column, and for no other value. */
    String isNull(String column) {
        return column + " IS NULL";
    }

    /** What follows the columns in a {@code CREATE TABLE}. */
    String tableOptions() {
        return "";
    }

    /** The statement that inserts a row, or replaces the one with its keys. */
    String upsert(TableColumns into) throws SQLException {
        throw new IllegalArgumentException("upsertOn() does not know the SQL of " + product()
                + ". Give the sink a statement of your own, such as a MERGE.");
    }

    // Writing

    /** Refuses a sink's statement that the server would not run, or whose effects it could not roll back. */
    void check(String statement) throws SQLException {
        if (!line.connection.getMetaData().supportsTransactions()) {
            throw new IllegalArgumentException(product() + " has no transactions, so rows cannot be written to it"
                    + " exactly once. Write at least once with Sinks.builder.");
        }
        line.prepare(statement).getParameterMetaData();
    }

    /** The parameters of a sink's statement. */
    ParameterMetaData describe(String statement) throws SQLException {
        return line.prepare(statement).getParameterMetaData();
    }

    /** Refuses an upsert whose keys are not a unique key of the table, where {@link #check} lets that pass. */
    void checkKeys(TableColumns into) throws SQLException {}

    boolean hasArrays() {
        return false;
    }

    /** Binds a value that is {@linkplain Parameters#storable storable}. */
    void bind(Parameters parameters, int index, Object value) throws SQLException {
        if (value instanceof List) {
            throw new SQLDataException(noArrays(), "22000");
        }
        OffsetDateTime time = Times.withOffset(value);
        parameters.statement.setObject(index, time == null ? value : Times.forColumn(time, parameters.hasZone(index)));
    }

    final String noArrays() throws SQLException {
        return "Penstock knows no arrays in " + product() + ". Hold the elements as text, or in rows of their own.";
    }

    /** The reason why a row was refused, or null if the failure is not a row's fault. */
    @Nullable
    String rejection(SQLException failure) {
        return isAboutARow(failure) ? Objects.toString(failure.getMessage(), failure.toString()) : null;
    }

    boolean isAboutARow(SQLException failure) {
        return hasState(failure, ABOUT_A_ROW);
    }

    boolean isAboutAStatement(SQLException failure) {
        return hasState(failure, ABOUT_A_STATEMENT);
    }

    // Reading

    /** Runs a query, whose rows then come a few at a time. */
    ResultSet stream(String query, @Nullable Object[] values, int fetchSize) throws SQLException {
        PreparedStatement statement = line.prepare(query, values);
        statement.setFetchSize(fetchSize);
        return statement.executeQuery();
    }

    /** Called before the line closes if a stream has rows left. */
    void abandonStream() throws SQLException {}

    /** Reads a column as a class that is neither primitive nor a collection. */
    Getter getter(Column column, Class<?> type) throws SQLException {
        return Getters.standard(column, type);
    }

    /** The scale for a column whose least and greatest value are in the current row, or null if it has none. */
    @Nullable
    Scale scale(ResultSet extent) throws SQLException {
        return Scale.of(Column.of(extent.getMetaData(), 1));
    }

    /** Reads a split column as the scale's class. It may fail, or give null, for a value that is not on the scale. */
    Getter splitGetter(Column column, Scale scale) throws SQLException {
        return getter(column, scale.type());
    }

    /** The same rows as a range from a checkpoint, in today's terms. */
    Rows.Range migrate(Rows.Range saved, Query query) throws SQLException {
        return saved;
    }
}
