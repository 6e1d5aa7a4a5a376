package dev.penstock.jdbc;

import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Checks the names that become part of SQL. They are written as in SQL: plain, or in double quotes to keep their case. */
final class Names {
    private static final String NAME = "(?:[\\p{L}_][\\p{L}\\p{N}_$]*|\"[^\"\\\\\\p{Cntrl}]+\")";
    private static final Pattern COLUMN = Pattern.compile(NAME);
    private static final Pattern TABLE = Pattern.compile(NAME + "(?:\\." + NAME + "){0,2}");

    private Names() {}

    static String table(String name) {
        return check(TABLE, "table", name);
    }

    static String column(String name) {
        return check(COLUMN, "column", name);
    }

    private static String check(Pattern form, String kind, String name) {
        if (!form.matcher(name).matches()) {
            throw new IllegalArgumentException("'" + name + "' is not the name of a " + kind
                    + ". Put a name with spaces or punctuation in double quotes, as in SQL.");
        }
        return name;
    }

    static String unquoted(String column) {
        return column.replace("\"", "");
    }

    /** The labels of a result's columns. */
    static List<String> of(ResultSetMetaData columns) throws SQLException {
        List<String> labels = new ArrayList<>();
        for (int i = 1; i <= columns.getColumnCount(); i++) {
            labels.add(columns.getColumnLabel(i));
        }
        return labels;
    }
}
