package dev.penstock.jdbc;

import dev.penstock.io.WriteAheadTarget;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;

/**
 * The table of markers. It keeps each writer's latest, and those of rejections until they are settled.
 *
 * <p>A marker is the first thing that a transaction inserts. Two sessions that write from the same record meet at its primary
 * key. One that comes after that marker was deleted finds a later one.
 */
final class MarkerTable {
    private static final String INSERT =
            "INSERT INTO %s (writer, first_record, end_record, written_millis, rejection) VALUES (?, ?, ?, ?, ?)";

    private final Line line;
    private final String name;

    MarkerTable(Line line, String name) {
        this.line = line;
        this.name = name;
    }

    /** Commits. Several sinks may try at once, and a user who may not create tables may have had it made. */
    void createOrCheck() throws SQLException, InterruptedException {
        if (!exists()) {
            create();
        }
        line.check(() -> line.dialect.check(sql(INSERT)));
    }

    private void create() throws SQLException, InterruptedException {
        String create = sql("CREATE TABLE %s (writer VARCHAR(100) NOT NULL, first_record BIGINT NOT NULL,"
                + " end_record BIGINT NOT NULL, rejection VARCHAR(4000), written_millis BIGINT NOT NULL,"
                + " PRIMARY KEY (writer, first_record))" + line.dialect.tableOptions());
        try {
            line.durably(() -> line.prepare(create).execute());
        } catch (SQLException e) {
            if (!exists()) {
                throw new SQLException(
                        "The sink needs a table for its markers, and cannot use or create it: " + e.getMessage()
                                + "\nHave it made, with SELECT, INSERT and DELETE granted: " + create,
                        e.getSQLState(),
                        e);
            }
        }
    }

    private boolean exists() throws InterruptedException {
        try {
            line.look(() -> read(""));
            return true;
        } catch (SQLException e) {
            return false;
        }
    }

    WriteAheadTarget.Progress read(String writer) throws SQLException {
        long end = 0;
        Map<Long, String> rejections = new HashMap<>();
        ResultSet markers = line.prepare(
                        sql("SELECT first_record, end_record, rejection FROM %s WHERE writer = ?"), writer)
                .executeQuery();
        while (markers.next()) {
            end = Math.max(end, markers.getLong(2));
            String rejection = markers.getString(3);
            if (rejection != null) {
                rejections.put(markers.getLong(1), rejection);
            }
        }
        return new WriteAheadTarget.Progress(end, rejections);
    }

    /** Inserts a marker, and deletes the needless ones from {@code keptBelow} on. Fails if another session has come this far. */
    void insert(String writer, WriteAheadTarget.Marker marker, long keptBelow) throws SQLException {
        PreparedStatement insert =
                line.prepare(sql(INSERT), writer, marker.first(), marker.end(), System.currentTimeMillis());
        insert.setString(5, marker.rejection());
        insert.executeUpdate();
        if (!line.texts(sql("SELECT 1 FROM %s WHERE writer = ? AND first_record > ?"), writer, marker.first())
                .isEmpty()) {
            throw new SQLException("Another session of writer " + writer + " is past record " + marker.first());
        }
        String delete = "DELETE FROM %s WHERE writer = ? AND first_record >= ? AND first_record < ?"
                + " AND (rejection IS NULL OR first_record < ?)";
        line.prepare(sql(delete), writer, keptBelow, marker.first(), marker.settled())
                .executeUpdate();
    }

    private String sql(String template) throws SQLException {
        return template.replace("%s", Names.inSql(line, name));
    }
}
