package dev.penstock.jdbc;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.Types;
import java.time.OffsetDateTime;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** PostgreSQL. It keeps nothing in the session, which behind PgBouncer is another client's after each transaction. */
final class PostgresDialect extends Dialect {
    /** A function's own exceptions, a value of the wrong type, and one too large for its index. */
    private static final List<String> ABOUT_A_ROW = List.of("P0", "42804", "54000");

    PostgresDialect(Line line) {
        super(line);
    }

    /**
     * A cursor's statement has a name on the server, which it keeps for as long as the driver caches it. Inserts become statements
     * of many rows, which is faster; an upsert could then not repeat a key.
     */
    static Map<String, String> driverDefaults(Database.Use use) {
        return switch (use) {
            case QUERIES -> Map.of("preparedStatementCacheQueries", "0");
            case INSERTS -> Map.of("reWriteBatchedInserts", "true");
            case UPSERTS, STATEMENTS -> Map.of();
        };
    }

    /**
     * The driver names statements on the server, which spares parsing each row but outlasts a transaction. So it must not behind a
     * pooler, which gives itself away by greeting the driver with a process id of its own making.
     */
    @Override
    void startSession() throws SQLException {
        if (!line.connection.getMetaData().getDriverName().equals("PostgreSQL JDBC Driver")) {
            return;
        }
        if (!line.texts("SELECT pg_backend_pid()").contains(String.valueOf(callDriver("getBackendPID")))) {
            Object former = callDriver("getPrepareThreshold");
            callDriver("setPrepareThreshold", 0);
            line.onClose(() -> callDriver("setPrepareThreshold", former));
        }
        rollBack();
    }

    /** Calls a method whose parameters are all {@code int}. The driver may be in the job's jar, out of this class's sight. */
    private Object callDriver(String method, Object... arguments) throws SQLException {
        try {
            Class<?> type = Thread.currentThread().getContextClassLoader().loadClass("org.postgresql.PGConnection");
            Class<?>[] parameters =
                    Collections.nCopies(arguments.length, int.class).toArray(Class<?>[]::new);
            return type.getMethod(method, parameters).invoke(line.connection.unwrap(type), arguments);
        } catch (ReflectiveOperationException e) {
            throw new SQLException("PostgreSQL's driver is not on the job's class path", e);
        }
    }

    @Override
    void beginDurable() throws SQLException {
        line.execute(
                "SET TRANSACTION ISOLATION LEVEL READ COMMITTED; SELECT set_config('synchronous_commit', 'on', true)"
                        + " WHERE current_setting('synchronous_commit') = 'off'");
    }

    @Override
    boolean isConflict(SQLException failure) {
        return hasState(failure, List.of("40001", "40P01"));
    }

    @Override
    String quotedText() {
        return "\\b[eE]'(?:[^'\\\\]++|\\\\.|'')*+'|(?<![\\w$])(?<tag>\\$\\w*+\\$).*?\\k<tag>|" + super.quotedText();
    }

    @Override
    String upsert(TableColumns into) {
        return into.insert("?") + into.onConflict();
    }

    /** Only the planner looks for the unique index. */
    @Override
    void checkKeys(TableColumns into) throws SQLException {
        line.execute("EXPLAIN " + into.insert("DEFAULT") + into.onConflict());
    }

    @Override
    boolean hasArrays() {
        return true;
    }

    /** Text is taken for an enum, JSON, UUID or array only if it is bound without a type. */
    @Override
    void bind(Parameters parameters, int index, Object value) throws SQLException {
        if (value instanceof String && parameters.areWritten) {
            parameters.statement.setObject(index, value, Types.OTHER);
        } else if (value instanceof List<?> list) {
            if (parameters.type(index) != Types.ARRAY) {
                throw new SQLDataException(
                        "Value " + index + " is a list, not a " + parameters.typeName(index), "22000");
            }
            parameters.statement.setObject(index, arrayText(list), Types.OTHER);
        } else {
            super.bind(parameters, index, value);
        }
    }

    private static String arrayText(@Nullable Object value) {
        if (value == null) {
            return "NULL";
        } else if (value instanceof List<?> list) {
            return list.stream().map(PostgresDialect::arrayText).collect(Collectors.joining(",", "{", "}"));
        }
        OffsetDateTime time = Times.withOffset(value);
        String text = value instanceof byte[] bytes
                ? "\\x" + HexFormat.of().formatHex(bytes)
                : (time == null ? value : time.toInstant()).toString();
        return '"' + text.replace("\\", "\\\\").replace("\"", "\\\"") + '"';
    }

    @Override
    boolean isAboutARow(SQLException failure) {
        return super.isAboutARow(failure) || hasState(failure, ABOUT_A_ROW);
    }

    @Override
    Getter getter(Column column, Class<?> type) throws SQLException {
        if (!column.typeName().equals("money") || !(Number.class.isAssignableFrom(type) || type == Object.class)) {
            return super.getter(column, type);
        }
        int scale =
                Integer.parseInt(line.texts("SELECT scale(0::money::numeric)").get(0));
        Getter amount = Getter.text(column).then(text -> money((String) text, scale));
        return Getters.number(amount, type == Object.class ? Double.class : type);
    }

    /** Money comes in the server's locale, as in $1,234.50, -1.234,50 € or ($5.00), and always with all its decimal places. */
    private static BigDecimal money(String text, int scale) {
        BigDecimal amount = new BigDecimal(new BigInteger(text.replaceAll("\\D", "")), scale);
        return text.contains("-") || text.contains("(") ? amount.negate() : amount;
    }
}
