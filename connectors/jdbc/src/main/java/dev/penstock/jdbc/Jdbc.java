package dev.penstock.jdbc;

import static java.util.Objects.requireNonNull;

import dev.penstock.codec.RowType;
import dev.penstock.function.Fn;
import java.sql.ResultSet;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Databases as sources and sinks. The driver must be on the job's class path. Values are always bound, never put into SQL.
 *
 * <pre>{@code
 * Database db = Database.at("jdbc:postgresql://localhost/shop").user("report", password);
 * p.readFrom(Jdbc.source(db, "SELECT * FROM orders", Order.class).splitOn("id"))
 *  .map(Invoice::of)
 *  .writeTo(Jdbc.sink(db, "invoices", Invoice.class).upsertOn("order_id"));
 * }</pre>
 */
public final class Jdbc {
    private Jdbc() {}

    /**
     * Reads a query's rows as records or plain classes, whose fields match columns whatever their case or underscores, or its
     * only column as a class such as {@code Long}.
     */
    public static <T> JdbcSource<T> source(Database database, String query, Class<T> type) {
        return new JdbcSource<>(database, Query.of(query), RowMapping.to(type));
    }

    /** Reads a query's rows through a function of the current row. A null skips the row; an exception makes it bad. */
    public static <T> JdbcSource<T> source(
            Database database, String query, Fn<ResultSet, ? extends @Nullable T> mapper) {
        requireNonNull(mapper, "mapper");
        return new JdbcSource<T>(database, Query.of(query), (dialect, columns) -> mapper);
    }

    /** Inserts a row for each record or plain class, a column for each of its fields. */
    public static <T> JdbcSink<T> sink(Database database, String table, Class<T> type) {
        List<RowType.Column> columns = RowType.of(type).columns();
        List<String> names = columns.stream().map(RowType.Column::name).toList();
        List<String> arrays = columns.stream()
                .filter(column -> Parameters.isArray(column.type()))
                .map(RowType.Column::name)
                .toList();
        int fields = columns.size();
        Fn<T, List<?>> values = item -> {
            RowType<T> rowType = RowType.of(type);
            @Nullable Object[] row = new Object[fields];
            Arrays.setAll(row, field -> rowType.get(item, field));
            return Arrays.asList(row);
        };
        return new JdbcSink<>(database, new Command.Insert(Names.table(table), names, arrays, List.of()), values);
    }

    /** Runs a statement for each item, with the function's values for its question marks. Use {@code Arrays.asList} for nulls. */
    public static <T> JdbcSink<T> sink(Database database, String statement, Fn<? super T, ? extends List<?>> values) {
        return new JdbcSink<>(
                database, new Command.Given(requireNonNull(statement, "statement")), requireNonNull(values, "values"));
    }
}
