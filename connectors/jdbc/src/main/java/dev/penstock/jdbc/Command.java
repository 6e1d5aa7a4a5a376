package dev.penstock.jdbc;

import dev.penstock.codec.RowType;
import dev.penstock.codec.StoredName;
import java.io.Serializable;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The statement that a sink runs for each item. Stored in checkpoints, with the rows that wait for it. */
sealed interface Command extends Serializable {
    String sql(Line line) throws SQLException;

    /** Refuses a command that the database cannot run exactly once. */
    default void check(Line line) throws SQLException {
        line.dialect.check(sql(line));
    }

    Database.Use use();

    /** The user's own. */
    @StoredName("jdbc.Command$Given")
    record Given(String text) implements Command {
        @Override
        public String sql(Line line) {
            return Query.withoutEnding(text, line.dialect);
        }

        @Override
        public Database.Use use() {
            return Database.Use.STATEMENTS;
        }
    }

    /**
     * An insert of fields, which replaces the row with the same {@code keys} if there are any.
     *
     * @param arrays those of the fields that hold collections or arrays
     */
    @StoredName("jdbc.Command$Insert")
    record Insert(String table, List<String> fields, List<String> arrays, List<String> keys) implements Command {
        @Override
        public String sql(Line line) throws SQLException {
            TableColumns into = match(line);
            return keys.isEmpty() ? into.insert("?") : line.dialect.upsert(into);
        }

        @Override
        public void check(Line line) throws SQLException {
            if (!arrays.isEmpty() && !line.dialect.hasArrays()) {
                throw new IllegalArgumentException("The sink cannot write " + arrays + ": " + line.dialect.noArrays());
            }
            Command.super.check(line);
            if (!keys.isEmpty()) {
                line.dialect.checkKeys(match(line));
            }
        }

        @Override
        public Database.Use use() {
            return keys.isEmpty() ? Database.Use.INSERTS : Database.Use.UPSERTS;
        }

        private TableColumns match(Line line) throws SQLException {
            String name = Names.inSql(line, table);
            List<String> labels = Names.of(line.prepare("SELECT * FROM " + name + " WHERE 1 = 0")
                    .executeQuery()
                    .getMetaData());
            List<String> written = new ArrayList<>();
            for (String field : fields) {
                written.add(columnFor(field, labels)
                        .orElseThrow(() -> new IllegalArgumentException("No column matches the field " + field
                                + ". The columns of " + table + " are " + labels + ".")));
            }
            List<String> keyColumns = new ArrayList<>();
            for (String key : keys) {
                keyColumns.add(columnFor(key, written)
                        .orElseThrow(() -> new IllegalArgumentException(
                                "The sink cannot upsert on " + key + ": it fills only the columns " + written + ".")));
            }
            return new TableColumns(name, Names.quoted(line, written), Names.quoted(line, keyColumns));
        }

        /** The column of that very name, or else the only one that differs in no more than case and punctuation. */
        private static Optional<String> columnFor(String name, List<String> columns) {
            if (columns.contains(name)) {
                return Optional.of(name);
            }
            List<String> alike = columns.stream()
                    .filter(column -> RowType.key(column).equals(RowType.key(name)))
                    .toList();
            if (alike.size() > 1) {
                throw new IllegalArgumentException("The columns " + alike + " all match " + name + ". Rename them.");
            }
            return alike.stream().findFirst();
        }
    }
}
