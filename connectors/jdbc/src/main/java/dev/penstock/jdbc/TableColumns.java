package dev.penstock.jdbc;

import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;

/** The table that a sink fills, the columns in the order of its values, and the keys among them. All are quoted for SQL. */
record TableColumns(String table, List<String> columns, List<String> keys) {
    /** Puts each name into a format. */
    static String each(List<String> names, String format, String separator) {
        return names.stream().map(format::formatted).collect(Collectors.joining(separator));
    }

    List<String> others() {
        return columns.stream().filter(name -> !keys.contains(name)).toList();
    }

    String tableAndColumns() {
        return table + " (" + String.join(", ", columns) + ")";
    }

    /** A row that has {@code value} in each column. */
    String values(String value) {
        return " VALUES (" + String.join(", ", Collections.nCopies(columns.size(), value)) + ")";
    }

    String insert(String value) {
        return "INSERT INTO " + tableAndColumns() + values(value);
    }

    /** What makes an insert an upsert in PostgreSQL and SQLite. */
    String onConflict() {
        return " ON CONFLICT (" + String.join(", ", keys) + ") DO "
                + (others().isEmpty() ? "NOTHING" : "UPDATE SET " + each(others(), "%1$s = EXCLUDED.%1$s", ", "));
    }
}
