package dev.penstock.jdbc;

import static java.util.Objects.requireNonNull;

import dev.penstock.codec.Decoder;
import dev.penstock.codec.Encoder;
import dev.penstock.function.Fn;
import dev.penstock.io.ConnectorContext;
import dev.penstock.io.Guarantee;
import dev.penstock.io.Sink;
import dev.penstock.io.SinkWriter;
import dev.penstock.io.WriteAheadTarget;
import dev.penstock.io.WriteAheadWriter;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes rows in batches, exactly once; see {@link Jdbc#sink}. Each option returns a new sink. */
public final class JdbcSink<T> implements Sink<T> {
    private final Database database;
    private final Destination destination;
    private final Fn<? super T, ? extends List<?>> values;

    JdbcSink(Database database, Command command, Fn<? super T, ? extends List<?>> values) {
        this(database, new Destination(command, "penstock_commits"), values);
    }

    private JdbcSink(Database database, Destination destination, Fn<? super T, ? extends List<?>> values) {
        this.database = requireNonNull(database, "database");
        this.destination = destination;
        this.values = values;
    }

    /** Replaces the row that has the same values in these columns, which must be a unique key, if there is one. */
    public JdbcSink<T> upsertOn(String column, String... more) {
        if (!(destination.command() instanceof Command.Insert insert)) {
            throw new IllegalStateException(
                    "upsertOn() is for a sink that is given a table. Put it into your statement.");
        }
        List<String> keys = Stream.concat(Stream.of(column), Stream.of(more)).toList();
        Command upsert = new Command.Insert(insert.table(), insert.fields(), insert.arrays(), keys);
        return new JdbcSink<>(database, new Destination(upsert, destination.markerTable()), values);
    }

    /** Names the table that records what was committed, by default {@code penstock_commits}. */
    public JdbcSink<T> markerTable(String name) {
        return new JdbcSink<>(database, new Destination(destination.command(), Names.table(name)), values);
    }

    @Override
    public String name() {
        return "jdbcSink";
    }

    @Override
    public Guarantee guarantee() {
        return Guarantee.EXACTLY_ONCE;
    }

    /** Has the server parse the statement, so that a mistake in it fails the job before there is any output. */
    @Override
    public void check(ConnectorContext context) throws SQLException, InterruptedException {
        try (Line line = new Line(database.connect(destination.command().use()))) {
            line.check(() -> destination.command().check(line));
            new MarkerTable(line, destination.markerTable()).createOrCheck();
        }
    }

    @Override
    public SinkWriter<T> open(ConnectorContext context) {
        return new WriteAheadWriter<>(new Target(), context);
    }

    /** A row is stored as the values to bind. */
    private final class Target implements WriteAheadTarget<T, @Nullable Object[]> {
        @Override
        public @Nullable Object[] toRecord(T item) throws Exception {
            List<?> given = requireNonNull(values.apply(item), "The sink's function returned null, not a list");
            @Nullable Object[] row = new Object[given.size()];
            for (int i = 0; i < row.length; i++) {
                row[i] = Parameters.storable(given.get(i));
            }
            return row;
        }

        @Override
        public void encode(@Nullable Object[] row, @Nullable Object @Nullable [] previous, Encoder out) {
            out.writeVarLong(row.length);
            for (Object value : row) {
                out.writeObject(value);
            }
        }

        @Override
        public @Nullable Object[] decode(Decoder in, @Nullable Object @Nullable [] previous) {
            @Nullable Object[] row = new Object[(int) in.readVarLong()];
            for (int i = 0; i < row.length; i++) {
                row[i] = in.readObject();
            }
            return row;
        }

        @Override
        public Object describe(@Nullable Object[] row) {
            return new ArrayList<>(Arrays.asList(row));
        }

        @Override
        public Object destination() {
            return destination;
        }

        /** Rows that were stored without a destination can only go to the present one. */
        @Override
        public WriteAheadTarget<T, @Nullable Object[]> restoredFor(@Nullable Object former) {
            return former == null ? this : new JdbcSink<T>(database, (Destination) former, values).new Target();
        }

        @Override
        public Session<@Nullable Object[]> connect(String writer) throws SQLException {
            return new BatchSession(database, destination, writer);
        }
    }
}
