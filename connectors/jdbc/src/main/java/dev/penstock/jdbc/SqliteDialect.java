package dev.penstock.jdbc;

import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.util.Collection;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * SQLite. Any column may hold any kind of value, so each value is judged by itself. Times are text in UTC, as SQLite's own
 * functions write them. One connection writes at a time, and the others wait their turn.
 */
final class SqliteDialect extends Dialect {
    private static final int ERROR = 1;

    /** SQLITE_BUSY and SQLITE_LOCKED. */
    private static final Set<Integer> CONFLICTS = Set.of(5, 6);

    /** SQLITE_TOOBIG, SQLITE_CONSTRAINT and SQLITE_MISMATCH. */
    private static final Set<Integer> ABOUT_A_ROW = Set.of(18, 19, 20);

    private static final Pattern DAY = Pattern.compile("\\d{4}-\\d\\d-\\d\\d");

    SqliteDialect(Line line) {
        super(line);
    }

    /** Transactions are serial. */
    @Override
    void beginDurable() {}

    /** A trigger or a conflict clause may have rolled back already, which the driver cannot bear. A savepoint begins anew. */
    @Override
    void rollBack() throws SQLException {
        line.execute("SAVEPOINT penstock");
        super.rollBack();
    }

    @Override
    void interrupt(Collection<Statement> running) throws SQLException {
        cancel(running);
    }

    @Override
    boolean isConflict(SQLException failure) {
        return CONFLICTS.contains(failure.getErrorCode());
    }

    @Override
    String quotedText() {
        return "`[^`]*+`|\\[[^\\]]*+]|" + super.quotedText();
    }

    @Override
    String upsert(TableColumns into) {
        return into.insert("?") + into.onConflict();
    }

    @Override
    void check(String statement) throws SQLException {
        if (journalMode().equals("off")) {
            throw new IllegalArgumentException(
                    "With journal_mode=OFF, SQLite has no transactions. Choose another mode.");
        }
        super.check(statement);
    }

    private String journalMode() throws SQLException {
        return line.texts("PRAGMA journal_mode").get(0);
    }

    /** The driver would store NaN as NULL. It binds a decimal as text, which keeps its digits but equals no number in a query. */
    @Override
    void bind(Parameters parameters, int index, Object value) throws SQLException {
        if (value.equals(Double.NaN) || value.equals(Float.NaN)) {
            throw new SQLDataException("SQLite cannot store NaN", "22003");
        } else if (value instanceof BigDecimal number && !parameters.areWritten) {
            boolean whole = number.stripTrailingZeros().scale() <= 0
                    && number.toBigInteger().bitLength() < Long.SIZE;
            super.bind(parameters, index, whole ? (Object) number.longValue() : (Object) number.doubleValue());
        } else {
            super.bind(parameters, index, Times.asText(value));
        }
    }

    /** A function that cannot take a value, as in a check on malformed JSON, gives the plain error. */
    @Override
    boolean isAboutARow(SQLException failure) {
        return super.isAboutARow(failure)
                || ABOUT_A_ROW.contains(failure.getErrorCode())
                || failure.getErrorCode() == ERROR;
    }

    @Override
    boolean isAboutAStatement(SQLException failure) {
        return failure.getErrorCode() == ERROR;
    }

    /**
     * Unless the journal is a write-ahead log, nobody can commit while a query is open, so a job that reads and writes one file
     * would wait for itself. Its rows are then read from a temporary copy.
     */
    @Override
    ResultSet stream(String query, @Nullable Object[] values, int fetchSize) throws SQLException {
        if (journalMode().equals("wal")) {
            return super.stream(query, values, fetchSize);
        }
        line.prepare("CREATE TABLE temp.penstock_rows AS " + query, values).execute();
        line.commit();
        line.onClose(() -> {
            line.execute("DROP TABLE temp.penstock_rows");
            line.commit();
        });
        return super.stream("SELECT * FROM temp.penstock_rows", new Object[0], fetchSize);
    }

    @Override
    Getter getter(Column column, Class<?> type) throws SQLException {
        Getter value = row -> row.getObject(column.index());
        if (Number.class.isAssignableFrom(type)) {
            return Getters.number(value, type);
        } else if (type == Boolean.class) {
            return value.then(Getters::truth);
        } else if (type == UUID.class) {
            return value.then(text -> UUID.fromString(text.toString()));
        } else if (Times.isTime(type)) {
            return value.then(time -> Times.parse(timeText(time), type));
        }
        return super.getter(column, type);
    }

    private static String timeText(Object value) {
        if (value instanceof String text) {
            return text;
        }
        throw new IllegalArgumentException("a number may count days, seconds or milliseconds. Say which in the query,"
                + " as in datetime(x, 'unixepoch').");
    }

    /** Times are split by day, since only that much of their text sorts alike in all its forms. */
    @Override
    @Nullable
    Scale scale(ResultSet extent) throws SQLException {
        Object least = extent.getObject(1);
        if (dayOf(least) != null || dayOf(extent.getObject(2)) != null) {
            return Scale.DATE;
        }
        return least == null || least instanceof Number ? Scale.DECIMAL : null;
    }

    private static @Nullable String dayOf(@Nullable Object value) {
        Matcher day = DAY.matcher(value instanceof String text ? text : "");
        return day.lookingAt() ? day.group() : null;
    }

    /** Text sorts after all numbers, even if it reads as one. */
    @Override
    Getter splitGetter(Column column, Scale scale) {
        if (scale == Scale.DATE) {
            Getter day = row -> dayOf(row.getObject(column.index()));
            return day.then(text -> LocalDate.parse((String) text));
        }
        return Getters.number(row -> row.getObject(column.index()) instanceof Number n ? n : null, scale.type());
    }
}
