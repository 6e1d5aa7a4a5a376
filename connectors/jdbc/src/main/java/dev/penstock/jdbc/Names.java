package dev.penstock.jdbc;

import java.sql.DatabaseMetaData;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The names that become part of SQL. Users write them as in SQL: plain, or in quotes to keep their case. They reach the server in
 * its own quotes, so a keyword is a name too.
 */
final class Names {
    private static final String NAME = "(?:[\\p{L}_][\\p{L}\\p{N}_$]*|\"[^\"\\\\\\p{Cntrl}]+\"|`[^`\\\\\\p{Cntrl}]+`)";
    private static final Pattern CAPITAL = Pattern.compile("[A-Z]");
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

    private static boolean isQuoted(String name) {
        return name.startsWith("\"") || name.startsWith("`");
    }

    static String unquoted(String name) {
        return isQuoted(name) ? name.substring(1, name.length() - 1) : name;
    }

    /** A checked name of a table or column, for a line's database. */
    static String inSql(Line line, String name) throws SQLException {
        List<String> parts = new ArrayList<>();
        for (Matcher part = COLUMN.matcher(name); part.find(); ) {
            parts.add(isQuoted(part.group()) ? unquoted(part.group()) : folded(line, part.group()));
        }
        return String.join(".", quoted(line, parts));
    }

    /** What a plain name stands for. PostgreSQL lowers only the letters of ASCII. */
    private static String folded(Line line, String name) throws SQLException {
        DatabaseMetaData database = line.connection.getMetaData();
        if (database.storesLowerCaseIdentifiers()) {
            return CAPITAL.matcher(name).replaceAll(letter -> letter.group().toLowerCase(Locale.ROOT));
        }
        return database.storesUpperCaseIdentifiers() ? name.toUpperCase(Locale.ROOT) : name;
    }

    /** Exactly this name, whatever it holds. A driver whose database has no quotes gives a space. */
    static String quoted(Line line, String name) throws SQLException {
        String quote = line.connection.getMetaData().getIdentifierQuoteString();
        return quote + name.replace(quote, quote + quote) + quote;
    }

    static List<String> quoted(Line line, List<String> names) throws SQLException {
        List<String> quoted = new ArrayList<>();
        for (String name : names) {
            quoted.add(quoted(line, name));
        }
        return quoted;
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
