package dev.penstock.jdbc;

import dev.penstock.io.WriteAheadTarget;
import java.io.Serializable;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashMap;
import java.util.Map;

/**
 * The table of markers. It keeps each writer's latest, and those of rejections until they are settled.
 *
 * <p>A marker is the first thing that a transaction inserts. Two sessions that write from the same record meet at its primary
 * key. One that comes after that marker was deleted finds a later one.
 */
record MarkerTable(String name) implements Serializable {
    /** Commits. Several sinks may try at once, and a user who may not create tables may have had it made. */
    void createIfMissing(Connection connection) throws SQLException {
        if (exists(connection)) {
            return;
        }
        String create = "CREATE TABLE " + name + " (writer VARCHAR(100) NOT NULL, first_record BIGINT NOT NULL,"
                + " end_record BIGINT NOT NULL, rejection VARCHAR(4000), written_millis BIGINT NOT NULL,"
                + " PRIMARY KEY (writer, first_record))";
        try (Statement statement = connection.createStatement()) {
            statement.execute(create);
            connection.commit();
        } catch (SQLException e) {
            connection.rollback();
            if (!exists(connection)) {
                throw new SQLException(
                        "The sink needs a table for its markers, and cannot use or create it: " + e.getMessage()
                                + "\nHave it made, with SELECT, INSERT and DELETE granted: " + create,
                        e.getSQLState(),
                        e);
            }
        }
    }

    private boolean exists(Connection connection) throws SQLException {
        try {
            read(connection, "");
            return true;
        } catch (SQLException e) {
            return false;
        } finally {
            connection.rollback();
        }
    }

    WriteAheadTarget.Progress read(Connection connection, String writer) throws SQLException {
        long end = 0;
        Map<Long, String> rejections = new HashMap<>();
        try (PreparedStatement select =
                prepare(connection, "SELECT first_record, end_record, rejection FROM %s WHERE writer = ?", writer)) {
            ResultSet markers = select.executeQuery();
            while (markers.next()) {
                end = Math.max(end, markers.getLong(2));
                String rejection = markers.getString(3);
                if (rejection != null) {
                    rejections.put(markers.getLong(1), rejection);
                }
            }
        }
        return new WriteAheadTarget.Progress(end, rejections);
    }

    /** Inserts a marker, and deletes the needless ones from {@code keptBelow} on. Fails if another session has come this far. */
    void insert(Connection connection, String writer, WriteAheadTarget.Marker marker, long keptBelow)
            throws SQLException {
        try (PreparedStatement insert = prepare(
                        connection,
                        "INSERT INTO %s (writer, first_record, end_record, written_millis, rejection) VALUES (?, ?, ?, ?, ?)",
                        writer,
                        marker.first(),
                        marker.end(),
                        System.currentTimeMillis());
                PreparedStatement later = prepare(
                        connection, "SELECT 1 FROM %s WHERE writer = ? AND first_record > ?", writer, marker.first());
                PreparedStatement delete = prepare(
                        connection,
                        "DELETE FROM %s WHERE writer = ? AND first_record >= ? AND first_record < ?"
                                + " AND (rejection IS NULL OR first_record < ?)",
                        writer,
                        keptBelow,
                        marker.first(),
                        marker.settled())) {
            insert.setString(5, marker.rejection());
            insert.executeUpdate();
            if (later.executeQuery().next()) {
                throw new SQLException("Another session of writer " + writer + " is past record " + marker.first());
            }
            delete.executeUpdate();
        }
    }

    private PreparedStatement prepare(Connection connection, String sql, String writer, long... numbers)
            throws SQLException {
        PreparedStatement statement = connection.prepareStatement(sql.replace("%s", name));
        statement.setString(1, writer);
        for (int i = 0; i < numbers.length; i++) {
            statement.setLong(i + 2, numbers[i]);
        }
        return statement;
    }
}
