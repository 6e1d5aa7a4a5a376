package dev.penstock.jdbc;

import static java.util.Objects.requireNonNull;

import dev.penstock.function.Fn;
import dev.penstock.io.BadRecordException;
import dev.penstock.io.Split;
import dev.penstock.io.SplitReader;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Streams one split through a cursor. A query's rows have no numbers to come back to, so a position is a value of the split
 * column: with checkpoints a range is read in that column's order, and has a position wherever the value changes. Other splits
 * have one only at their start and their end.
 */
final class RowReader<T> implements SplitReader<T> {
    private final Database database;
    private final Query query;
    private final RowMapping<T> mapping;
    private final String id;
    private final boolean checkpointing;
    private Rows start;
    private @Nullable Cursor<T> cursor;
    private boolean atRow;
    private boolean finished;
    private long rows;

    /** The points of the row that the cursor is at, and of the last row taken. Both stay 0 unless rows come in order. */
    private long point;

    private long lastPoint;

    private record Cursor<T>(
            Line line,
            ResultSet results,
            Line.Call<Boolean> advance,
            Fn<ResultSet, ? extends @Nullable T> mapper,
            Getter splitColumn) {}

    RowReader(Database database, Query query, RowMapping<T> mapping, Split split, boolean checkpointing) {
        this.database = database;
        this.query = query;
        this.mapping = mapping;
        this.id = split.id();
        this.start = (Rows) split.position();
        this.checkpointing = checkpointing;
    }

    /** The range, if it is read in order. */
    private Rows.@Nullable Range ordered() {
        return checkpointing && start instanceof Rows.Range range ? range : null;
    }

    private Cursor<T> open() throws SQLException, InterruptedException {
        Line line = new Line(database.connect(Database.Use.QUERIES));
        try {
            return line.begin(() -> open(line));
        } catch (SQLException | InterruptedException | RuntimeException e) {
            abandon(line);
            throw e;
        }
    }

    private Cursor<T> open(Line line) throws SQLException {
        if (start instanceof Rows.Range range) {
            start = line.dialect.migrate(range, query);
        }
        List<Object> bounds = new ArrayList<>();
        ResultSet results = line.dialect.stream(statement(line, bounds), query.values(bounds), query.fetchSize());
        ResultSetMetaData columns = results.getMetaData();
        Getter splitColumn = row -> null;
        Rows.Range ordered = ordered();
        if (ordered != null) {
            Column column = Column.of(columns, results.findColumn(Names.unquoted(ordered.column())));
            splitColumn = line.dialect.splitGetter(column, ordered.scale());
        }
        return new Cursor<>(line, results, results::next, mapping.forColumns(line.dialect, columns), splitColumn);
    }

    /** The statement for this split's rows. It adds the values for its own question marks to {@code bounds}. */
    private String statement(Line line, List<Object> bounds) throws SQLException {
        if (start instanceof Rows.Nulls nulls) {
            return query.select(line, "*", " WHERE " + line.dialect.isNull(Query.column(line, nulls.column())));
        }
        if (!(start instanceof Rows.Range range)) {
            return query.text(line);
        }
        String column = Query.column(line, range.column());
        StringBuilder rest = new StringBuilder(" WHERE " + column + " IS NOT NULL");
        if (range.from() != null) {
            rest.append(" AND ").append(column).append(" >= ?");
            bounds.add(range.scale().valueAt(range.from()));
        }
        if (range.to() != null) {
            rest.append(" AND ").append(column).append(" < ?");
            bounds.add(range.scale().valueAt(range.to()));
        }
        if (checkpointing) {
            rest.append(" ORDER BY ").append(column);
        }
        return query.select(line, "*", rest.toString());
    }

    @Override
    public boolean hasNext() throws SQLException, InterruptedException {
        if (cursor == null) {
            cursor = open();
            advance(cursor);
        }
        return atRow;
    }

    private void advance(Cursor<T> open) throws SQLException, InterruptedException {
        atRow = open.line.call(open.advance);
        finished = !atRow;
        Rows.Range ordered = ordered();
        if (atRow && ordered != null) {
            point = ordered.scale().pointOf(open.results, open.splitColumn);
        }
    }

    /** The cursor moves on at once, since only the next row tells whether there is a position. */
    @Override
    public @Nullable T next() throws SQLException, InterruptedException, BadRecordException {
        Cursor<T> open = requireNonNull(cursor);
        rows++;
        lastPoint = point;
        T item;
        try {
            item = open.mapper.apply(open.results);
        } catch (Exception e) {
            Map<String, @Nullable String> row = asText(open.results);
            advance(open);
            throw new BadRecordException(row, e);
        }
        advance(open);
        return item;
    }

    /** If it was the connection that failed, and not the row, this fails too. */
    private static Map<String, @Nullable String> asText(ResultSet results) throws SQLException {
        Map<String, @Nullable String> row = new LinkedHashMap<>();
        List<String> labels = Names.of(results.getMetaData());
        for (int i = 0; i < labels.size(); i++) {
            row.put(labels.get(i), results.getString(i + 1));
        }
        return row;
    }

    @Override
    public boolean isFinished() {
        return finished;
    }

    @Override
    public boolean hasPosition() {
        return !checkpointing
                || rows == 0
                || finished
                || (point != lastPoint && point != Scale.NO_POINT && lastPoint != Scale.NO_POINT);
    }

    @Override
    public Object position() {
        if (finished) {
            return new Rows.None();
        }
        Rows.Range ordered = ordered();
        return rows == 0 || ordered == null
                ? start
                : new Rows.Range(ordered.column(), ordered.scale(), point, ordered.to());
    }

    @Override
    public @Nullable String location() {
        return rows == 0 ? null : start instanceof Rows.All ? "row " + rows : "row " + rows + " of split " + id;
    }

    @Override
    public void close() {
        if (cursor != null && finished) {
            cursor.line.close();
        } else if (cursor != null) {
            abandon(cursor.line);
        }
    }

    private static void abandon(Line line) {
        try (line) {
            line.dialect.abandonStream();
        } catch (SQLException e) {
            // The connection is broken already.
        }
    }
}
