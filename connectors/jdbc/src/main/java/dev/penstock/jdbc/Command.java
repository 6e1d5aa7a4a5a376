package dev.penstock.jdbc;

import dev.penstock.codec.RowType;
import java.io.Serializable;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** The statement that a sink runs for each item. */
sealed interface Command extends Serializable {
    String sql(Line line) throws SQLException;

    /** The user's own. */
    record Given(String text) implements Command {
        @Override
        public String sql(Line line) {
            return text;
        }
    }

    /** An insert of a class's fields, which replaces the row with the same {@code keys} if there are any. */
    record Insert(String table, Class<?> type, List<String> keys) implements Command {
        @Override
        public String sql(Line line) throws SQLException {
            List<String> labels;
            try (Statement statement = line.connection.createStatement()) {
                labels = Names.of(statement
                        .executeQuery("SELECT * FROM " + table + " WHERE 1 = 0")
                        .getMetaData());
            }
            List<String> written = Arrays.stream(RowType.of(type).match(labels))
                    .mapToObj(labels::get)
                    .toList();
            String quote = line.connection.getMetaData().getIdentifierQuoteString();
            UnaryOperator<String> quoted = name -> quote + name.replace(quote, quote + quote) + quote;
            List<String> columns = written.stream().map(quoted).toList();
            List<String> keyColumns = keys.stream()
                    .map(key -> columnFor(key, written))
                    .map(quoted)
                    .toList();
            List<String> others =
                    columns.stream().filter(name -> !keyColumns.contains(name)).toList();
            String marks = each(columns, name -> "?", ", ");
            String insert = "INSERT INTO " + table + " (" + String.join(", ", columns) + ") VALUES (" + marks + ")";
            if (keys.isEmpty()) {
                return insert;
            } else if (line.isPostgres()) {
                return insert + " ON CONFLICT (" + String.join(", ", keyColumns) + ") DO "
                        + (others.isEmpty()
                                ? "NOTHING"
                                : "UPDATE SET " + each(others, name -> name + " = EXCLUDED." + name, ", "));
            }
            return "MERGE INTO " + table + " t USING (VALUES (" + marks + ")) s (" + String.join(", ", columns)
                    + ") ON "
                    + each(keyColumns, name -> "t." + name + " = s." + name, " AND ")
                    + (others.isEmpty()
                            ? ""
                            : " WHEN MATCHED THEN UPDATE SET " + each(others, name -> name + " = s." + name, ", "))
                    + " WHEN NOT MATCHED THEN INSERT (" + String.join(", ", columns) + ") VALUES ("
                    + each(columns, name -> "s." + name, ", ") + ")";
        }

        private String columnFor(String key, List<String> written) {
            return written.stream()
                    .filter(column -> RowType.key(column).equals(RowType.key(key)))
                    .findFirst()
                    .orElseThrow(() -> new IllegalArgumentException("The sink cannot upsert on " + key + ": "
                            + type.getSimpleName() + " fills only the columns " + written + "."));
        }

        private static String each(List<String> columns, UnaryOperator<String> text, String separator) {
            return columns.stream().map(text).collect(Collectors.joining(separator));
        }
    }
}
