package dev.penstock.jdbc;

import static java.util.Objects.requireNonNull;

import dev.penstock.io.ConnectorContext;
import dev.penstock.io.Guarantee;
import dev.penstock.io.Source;
import dev.penstock.io.Split;
import dev.penstock.io.SplitReader;
import java.math.BigInteger;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Streams the rows of a query; see {@link Jdbc#source}. Each option returns a new source. */
public final class JdbcSource<T> implements Source<T> {
    private static final int MAX_SPLITS = 10_000;

    private final Database database;
    private final Query query;
    private final RowMapping<T> mapping;

    JdbcSource(Database database, Query query, RowMapping<T> mapping) {
        this.database = requireNonNull(database, "database");
        this.query = query;
        this.mapping = mapping;
    }

    /** Binds values to the query's question marks. */
    public JdbcSource<T> parameters(@Nullable Object... values) {
        List<@Nullable Object> bound =
                Arrays.stream(values).map(Parameters::storable).toList();
        return with(new Query(query.sql(), bound, query.splitColumn(), query.splits(), query.fetchSize()));
    }

    /**
     * Reads in parallel, a range of a number, date or timestamp column to each task, and lets checkpoints be taken along the
     * way. The column need not be unique and may hold nulls, but should have an index.
     */
    public JdbcSource<T> splitOn(String column) {
        return with(new Query(query.sql(), query.parameters(), Names.column(column), 0, query.fetchSize()));
    }

    /** As {@link #splitOn(String)}, in this many ranges of equal width. */
    public JdbcSource<T> splitOn(String column, int ranges) {
        if (ranges < 1 || ranges > MAX_SPLITS) {
            throw new IllegalArgumentException("The ranges must number from 1 to " + MAX_SPLITS + ", not " + ranges);
        }
        return with(new Query(query.sql(), query.parameters(), Names.column(column), ranges, query.fetchSize()));
    }

    /** Sets how many rows each connection fetches and holds at once, by default 1,000. */
    public JdbcSource<T> fetchSize(int rows) {
        if (rows < 1) {
            throw new IllegalArgumentException("The fetch size must be positive, not " + rows);
        }
        return with(new Query(query.sql(), query.parameters(), query.splitColumn(), query.splits(), rows));
    }

    private JdbcSource<T> with(Query changed) {
        return new JdbcSource<>(database, changed, mapping);
    }

    @Override
    public String name() {
        return "jdbcSource";
    }

    @Override
    public int maxParallelism() {
        return query.splitColumn() == null ? 1 : Integer.MAX_VALUE;
    }

    @Override
    public Guarantee guarantee() {
        return Guarantee.EXACTLY_ONCE;
    }

    /** Tries the query and the mapping first, so that a mistake in them fails the job at once and is not retried. */
    @Override
    public List<Split> splits(ConnectorContext context) throws SQLException, InterruptedException {
        try (Line line = new Line(database.connect(Database.Use.QUERIES))) {
            return line.begin(() -> splits(line, query.splits() > 0 ? query.splits() : context.parallelism()));
        }
    }

    List<Split> splits(Line line, int count) throws SQLException {
        ResultSetMetaData columns =
                line.prepare(query.text(line), query.values(List.of())).getMetaData();
        if (columns != null) {
            mapping.forColumns(line.dialect, columns);
        }
        String column = query.splitColumn();
        if (column == null) {
            return List.of(new Split("all", new Rows.All()));
        }
        List<Split> splits = ranges(line, column, count);
        splits.add(new Split("nulls", new Rows.Nulls(column)));
        return splits;
    }

    /** The first and last range are open, so the least and greatest value decide only how even the ranges are. */
    private List<Split> ranges(Line line, String column, int count) throws SQLException {
        ResultSet extent = query.extent(line, column);
        Scale scale = line.dialect.scale(extent);
        if (scale == null) {
            throw new IllegalArgumentException("The source cannot split on " + column + ", which is of type "
                    + extent.getMetaData().getColumnTypeName(1)
                    + ". Choose an integer, decimal, date or timestamp column.");
        }
        long[] ends = ends(line, extent, scale);
        if (ends.length == 0) {
            Object first = scale.valueAt(scale.firstPoint());
            ends = ends(line, query.extent(line, column, first, scale.valueAt(scale.lastPoint())), scale);
        }
        List<@Nullable Long> bounds = new ArrayList<>();
        bounds.add(null);
        if (ends.length > 0) {
            BigInteger least = BigInteger.valueOf(ends[0]);
            BigInteger width = BigInteger.valueOf(ends[1]).subtract(least).add(BigInteger.ONE);
            IntStream.range(1, count)
                    .mapToObj(i -> width.multiply(BigInteger.valueOf(i)).divide(BigInteger.valueOf(count)))
                    .filter(offset -> offset.signum() > 0)
                    .map(offset -> least.add(offset).longValueExact())
                    .distinct()
                    .forEach(bounds::add);
        }
        bounds.add(null);
        List<Split> splits = new ArrayList<>();
        for (int i = 0; i + 1 < bounds.size(); i++) {
            splits.add(new Split("range-" + i, new Rows.Range(column, scale, bounds.get(i), bounds.get(i + 1))));
        }
        return splits;
    }

    /** The points of the least and the greatest value, or nothing if either has none. */
    private static long[] ends(Line line, ResultSet extent, Scale scale) throws SQLException {
        long least = scale.pointOf(extent, line.dialect.splitGetter(Column.of(extent.getMetaData(), 1), scale));
        long greatest = scale.pointOf(extent, line.dialect.splitGetter(Column.of(extent.getMetaData(), 2), scale));
        return least == Scale.NO_POINT || greatest == Scale.NO_POINT ? new long[0] : new long[] {least, greatest};
    }

    @Override
    public List<Split> resume(List<Split> saved, ConnectorContext context) {
        return saved.stream()
                .filter(split -> !(split.position() instanceof Rows.None))
                .toList();
    }

    @Override
    public SplitReader<T> open(Split split, ConnectorContext context) {
        return new RowReader<>(database, query, mapping, split, context.isCheckpointing());
    }
}
