package dev.penstock.jdbc;

import java.sql.ResultSet;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.Types;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * MariaDB, through its own driver or MySQL's Connector/J. A {@code TIMESTAMP} is an instant that the server shows in the session's
 * zone, and no driver says which parameters are such. So the session is in UTC, the only way that no hour is ambiguous.
 */
final class MariaDialect extends Dialect {
    /** A value that is cut short or in no enum, a missing or wrong value, {@code SIGNAL} in two forms, and MySQL's check. */
    private static final Set<Integer> ABOUT_A_ROW = Set.of(1265, 1364, 1366, 1643, 1644, 3819);

    private static final int LOCK_WAIT_TIMEOUT = 1205;
    private static final int SUBQUERY_OF_MANY_ROWS = 1242;

    /** The most that the server allows: a year. By default it hangs up on a stream that is pushed back for a minute. */
    private static final int WRITE_TIMEOUT_SECONDS = 31_536_000;

    private long maxPacketBytes;

    MariaDialect(Line line) {
        super(line);
    }

    /** Each driver passes over the settings of the other. */
    static Map<String, String> driverDefaults(Database.Use use) {
        return Map.of(
                "connectionTimeZone", "UTC",
                "preserveInstants", "true",
                "netTimeoutForStreamingResults", "0",
                "rewriteBatchedStatements", String.valueOf(use == Database.Use.INSERTS || use == Database.Use.UPSERTS));
    }

    @Override
    void startSession() throws SQLException {
        ResultSet former = line.prepare("SELECT @@time_zone, @@net_write_timeout, @@max_allowed_packet")
                .executeQuery();
        former.next();
        String zone = former.getString(1);
        long timeoutSeconds = former.getLong(2);
        maxPacketBytes = former.getLong(3);
        set("+00:00", WRITE_TIMEOUT_SECONDS);
        line.onClose(() -> set(zone, timeoutSeconds));
    }

    private void set(String zone, long timeoutSeconds) throws SQLException {
        line.prepare("SET time_zone = ?, net_write_timeout = ?", zone, timeoutSeconds)
                .execute();
    }

    @Override
    void beginDurable() throws SQLException {
        line.execute("SET TRANSACTION ISOLATION LEVEL READ COMMITTED");
    }

    @Override
    boolean isConflict(SQLException failure) {
        return super.isConflict(failure) || failure.getErrorCode() == LOCK_WAIT_TIMEOUT;
    }

    @Override
    String quotedText() {
        return "'(?:[^'\\\\]++|\\\\.)*+'|\"(?:[^\"\\\\]++|\\\\.)*+\"|`[^`]*+`";
    }

    @Override
    String comment() {
        return "(?:#|--(?!\\S))[^\\n]*+|/\\*.*?\\*/";
    }

    /** {@code IS NULL} holds for 0000-00-00 too. */
    @Override
    String isNull(String column) {
        return column + " <=> NULL";
    }

    @Override
    String tableOptions() {
        return " ENGINE = InnoDB CHARACTER SET utf8mb4";
    }

    /** Any unique key sets off the update. If it was another one, a subquery fails rather than overwrite a stranger's row. */
    @Override
    String upsert(TableColumns into) {
        String key = into.keys().get(0);
        String sameKeys = TableColumns.each(into.keys(), "%1$s <=> VALUES(%1$s)", " AND ");
        return into.insert("?") + " ON DUPLICATE KEY UPDATE "
                + key + " = IF(" + sameKeys + ", " + key + ", (SELECT NULL UNION ALL SELECT NULL))"
                + TableColumns.each(into.others(), ", %1$s = VALUES(%1$s)", "");
    }

    /** The drivers fill in parameters themselves, so the server would not see the statement before the first row. */
    @Override
    void check(String statement) throws SQLException {
        String sql = line.connection.nativeSQL(statement);
        line.prepare("PREPARE penstock_check FROM ?", sql).execute();
        line.execute("DEALLOCATE PREPARE penstock_check");
        new MariaEngines(line).requireTransactions(sql);
    }

    @Override
    void checkKeys(TableColumns into) throws SQLException {
        Map<String, Set<String>> uniqueKeys = new HashMap<>();
        ResultSet parts = line.prepare("SHOW INDEX FROM " + into.table() + " WHERE Non_unique = 0")
                .executeQuery();
        while (parts.next()) {
            uniqueKeys
                    .computeIfAbsent(parts.getString("Key_name"), name -> new HashSet<>())
                    .add(Names.quoted(line, parts.getString("Column_name")));
        }
        if (!uniqueKeys.containsValue(Set.copyOf(into.keys()))) {
            throw new IllegalArgumentException("The sink cannot upsert on " + into.keys() + ": " + into.table()
                    + " has no unique key of just those columns. Add one.");
        }
    }

    /** Connector/J would drop the fraction of a second, shift a time by the JVM's zone and serialize a UUID. */
    @Override
    void bind(Parameters parameters, int index, Object value) throws SQLException {
        if ((value instanceof Double || value instanceof Float) && !Double.isFinite(((Number) value).doubleValue())) {
            throw new SQLDataException(product() + " cannot store " + value, "22003");
        }
        if (Parameters.lengthOf(value) >= maxPacketBytes) {
            throw new SQLDataException("A value is larger than max_allowed_packet, " + maxPacketBytes, "22001");
        }
        super.bind(parameters, index, value instanceof UUID ? value.toString() : Times.asText(value));
    }

    @Override
    @Nullable
    String rejection(SQLException failure) {
        return failure.getErrorCode() == SUBQUERY_OF_MANY_ROWS
                ? failure.getMessage() + ". In an upsert, this means that another row has one of its other unique keys."
                : super.rejection(failure);
    }

    @Override
    boolean isAboutARow(SQLException failure) {
        return super.isAboutARow(failure) || ABOUT_A_ROW.contains(failure.getErrorCode());
    }

    /** Connector/J streams only with this fetch size, a row at a time. */
    @Override
    ResultSet stream(String query, @Nullable Object[] values, int fetchSize) throws SQLException {
        boolean connectorJ = line.connection.getMetaData().getDriverName().startsWith("MySQL");
        return super.stream(query, values, connectorJ ? Integer.MIN_VALUE : fetchSize);
    }

    /** The drivers would read the rest first. */
    @Override
    void abandonStream() throws SQLException {
        line.connection.abort(Runnable::run);
    }

    @Override
    Getter getter(Column column, Class<?> type) throws SQLException {
        if (type == UUID.class) {
            return Getter.text(column).then(text -> UUID.fromString((String) text));
        } else if (type == LocalTime.class && column.type() == Types.TIME) {
            // It may be a duration, which the drivers wrap around midnight.
            return Getter.text(column).then(text -> LocalTime.parse((String) text));
        } else if (Times.isTime(type) && (column.type() == Types.TIMESTAMP || column.type() == Types.DATE)) {
            return Times.getter(row -> dateTime(row, column.index()), type);
        }
        return super.getter(column, type);
    }

    /** 0000-00-00 stands for no date. MariaDB's driver reads it as null, and Connector/J refuses it. */
    private static @Nullable OffsetDateTime dateTime(ResultSet row, int column) throws SQLException {
        try {
            LocalDateTime time = row.getObject(column, LocalDateTime.class);
            return time == null ? null : time.atOffset(ZoneOffset.UTC);
        } catch (SQLException e) {
            if (row.getString(column).startsWith("0000-00-00")) {
                return null;
            }
            throw e;
        }
    }

    @Override
    @Nullable
    Scale scale(ResultSet extent) throws SQLException {
        return switch (extent.getMetaData().getColumnTypeName(1)) {
            case "YEAR" -> Scale.INTEGER;
            case "TIMESTAMP" -> Scale.ZONED_TIMESTAMP;
            default -> super.scale(extent);
        };
    }

    /** The bounds of a {@code TIMESTAMP} column used to be stored as the clock showed them in the server's zone. */
    @Override
    Rows.Range migrate(Rows.Range saved, Query query) throws SQLException {
        if (saved.scale() != Scale.TIMESTAMP || scale(query.extent(line, saved.column())) != Scale.ZONED_TIMESTAMP) {
            return saved;
        }
        return new Rows.Range(saved.column(), Scale.ZONED_TIMESTAMP, inUtc(saved.from()), inUtc(saved.to()));
    }

    private @Nullable Long inUtc(@Nullable Long point) throws SQLException {
        String seconds = "SELECT TIMESTAMPDIFF(SECOND, '1970-01-01', CONVERT_TZ(?, @@global.time_zone, '+00:00'))";
        return point == null
                ? null
                : Long.valueOf(
                        line.texts(seconds, Scale.TIMESTAMP.valueAt(point)).get(0));
    }
}
