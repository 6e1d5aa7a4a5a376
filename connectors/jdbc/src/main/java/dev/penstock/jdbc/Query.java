package dev.penstock.jdbc;

import static java.util.Objects.requireNonNull;

import java.io.Serializable;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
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
        return new Query(requireNonNull(sql, "query"), List.of(), null, 0, DEFAULT_FETCH_SIZE);
    }

    /** A statement without the semicolons and comments that follow it. */
    static String withoutEnding(String sql, Dialect dialect) {
        Matcher part = Pattern.compile("(?s)(?<blank>[\\s;]|" + dialect.comment() + ")|" + dialect.quotedText() + "|.")
                .matcher(sql);
        int end = 0;
        while (part.find()) {
            end = part.start("blank") < 0 ? part.end() : end;
        }
        return sql.substring(0, end);
    }

    /** A column of this query's rows in {@link #select}. SQLite would take a quoted name that is no column for text. */
    static String column(Line line, String name) throws SQLException {
        return "q." + Names.inSql(line, name);
    }

    /** The query's own text, fit to be part of a statement. */
    String text(Line line) {
        return withoutEnding(sql, line.dialect);
    }

    /** Selects from the query's rows. */
    String select(Line line, String columns, String rest) {
        return "SELECT " + columns + " FROM (" + text(line) + ") q" + rest;
    }

    /** The query's own parameters, and then more. */
    @Nullable
    Object[] values(List<Object> more) {
        return Stream.concat(parameters.stream(), more.stream()).toArray();
    }

    /** A result at its only row, which holds a column's least and greatest value: of all, or of those between two bounds. */
    ResultSet extent(Line line, String name, Object... bounds) throws SQLException {
        String column = column(line, name);
        String rest = bounds.length == 0 ? "" : " WHERE " + column + " BETWEEN ? AND ?";
        ResultSet extent = line.prepare(
                        select(line, "MIN(" + column + "), MAX(" + column + ")", rest), values(List.of(bounds)))
                .executeQuery();
        extent.next();
        return extent;
    }
}
