package dev.penstock.jdbc;

import static java.util.Objects.requireNonNull;

import dev.penstock.function.Fn;
import dev.penstock.io.BadRecordException;
import dev.penstock.io.Split;
import dev.penstock.io.SplitReader;
import java.sql.ResultSet;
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
    private final Rows start;
    private final boolean checkpointing;
    private final Rows.@Nullable Range ordered;
    private @Nullable Cursor<T> cursor;
    private boolean atRow;
    private boolean finished;
    private long rows;

    /** The points of the row that the cursor is at, and of the last row taken. */
    private long point;

    private long lastPoint;

    private record Cursor<T>(
            Line line,
            ResultSet results,
            Line.Call<Boolean> advance,
            Fn<ResultSet, ? extends @Nullable T> mapper,
            int splitColumn) {}

    RowReader(Database database, Query query, RowMapping<T> mapping, Split split, boolean checkpointing) {
        this.database = database;
        this.query = query;
        this.mapping = mapping;
        this.id = split.id();
        this.start = (Rows) split.position();
        this.checkpointing = checkpointing;
        this.ordered = checkpointing && start instanceof Rows.Range range ? range : null;
    }

    private Cursor<T> open() throws SQLException, InterruptedException {
        Line line = new Line(database.connect());
        try {
            ResultSet results = execute(line);
            int splitColumn = ordered == null ? 0 : results.findColumn(Names.unquoted(ordered.column()));
            return new Cursor<>(line, results, results::next, mapping.forColumns(results.getMetaData()), splitColumn);
        } catch (SQLException | InterruptedException | RuntimeException e) {
            line.close();
            throw e;
        }
    }

    private ResultSet execute(Line line) throws SQLException, InterruptedException {
        if (start instanceof Rows.Nulls nulls) {
            return query.run(line, query.select("*", " WHERE " + nulls.column() + " IS NULL"), List.of());
        }
        if (!(start instanceof Rows.Range range)) {
            return query.run(line, query.sql(), List.of());
        }
        StringBuilder rest = new StringBuilder(" WHERE " + range.column() + " IS NOT NULL");
        List<Object> bounds = new ArrayList<>();
        if (range.from() != null) {
            rest.append(" AND ").append(range.column()).append(" >= ?");
            bounds.add(range.scale().valueAt(range.from()));
        }
        if (range.to() != null) {
            rest.append(" AND ").append(range.column()).append(" < ?");
            bounds.add(range.scale().valueAt(range.to()));
        }
        if (ordered != null) {
            rest.append(" ORDER BY ").append(range.column());
        }
        return query.run(line, query.select("*", rest.toString()), bounds);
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
                || (ordered != null && point != lastPoint && ordered.scale().isFinite(point));
    }

    @Override
    public Object position() {
        if (finished) {
            return new Rows.None();
        }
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
        if (cursor != null) {
            cursor.line.close();
        }
    }
}
