package dev.penstock.jdbc;

import java.io.Serializable;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A source's query and its options.
 *
 * @param splits the number of ranges, or 0 for one to a task
 */
record Query(
        String sql,
        List<@Nullable Object> parameters,
        @Nullable String splitColumn,
        int splits,
        int fetchSize) implements Serializable {
    private static final int DEFAULT_FETCH_SIZE = 1000;

    static Query of(String sql) {
        return new Query(sql.strip().replaceFirst(";$", ""), List.of(), null, 0, DEFAULT_FETCH_SIZE);
    }

    /** Selects from the query's rows. The line break ends any comment at its end. */
    String select(String columns, String rest) {
        return "SELECT " + columns + " FROM (" + sql + "\n) q" + rest;
    }

    ResultSet run(Line line, String statement, List<Object> more) throws SQLException, InterruptedException {
        return line.call(() -> prepare(line, statement, more).executeQuery());
    }

    /** Prepares a statement that contains this query, with more parameters after the query's own. Its line closes it. */
    PreparedStatement prepare(Line line, String statement, List<Object> more) throws SQLException {
        PreparedStatement prepared = line.connection.prepareStatement(statement);
        prepared.setFetchSize(fetchSize);
        new Parameters(prepared, false)
                .bind(Stream.concat(parameters.stream(), more.stream()).toArray());
        return prepared;
    }
}
