package dev.penstock.jdbc;

import static java.util.Objects.requireNonNull;

import dev.penstock.io.RejectedException;
import dev.penstock.io.WriteAheadTarget;
import java.sql.BatchUpdateException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One writer's connection: each transaction is a marker and batches of the sink's statement. */
final class BatchSession implements WriteAheadTarget.Session<@Nullable Object[]> {
    /** Turns a batch of inserts into statements of many rows, which is faster. An upsert could then not repeat a key. */
    private static final Map<String, String> POSTGRES_DEFAULTS = Map.of("reWriteBatchedInserts", "true");

    private static final int BATCH_ROWS = 4096;

    /**
     * The classes and codes of SQLSTATE that blame a row: cardinality, data, constraints, a view's check, and PostgreSQL's codes
     * for a trigger's exception and for a value too large for its index.
     */
    private static final List<String> ABOUT_A_ROW = List.of("21", "22", "23", "44", "P0001", "54000");

    private final Line line;
    private final Command command;
    private final MarkerTable markers;
    private final String writer;
    private @Nullable Prepared prepared;
    private WriteAheadTarget.@Nullable Marker last;

    private record Prepared(PreparedStatement statement, Parameters parameters, int parameterCount) {}

    /** A failure in the sink's own statement or in the commit, which unlike one in the marker may be the rows' fault. */
    private static final class RowsFailed extends SQLException {
        RowsFailed(SQLException cause) {
            super(cause.getMessage(), cause.getSQLState(), cause);
        }
    }

    BatchSession(Database database, Command command, MarkerTable markers, String writer) throws SQLException {
        this.line = new Line(database.connect(
                command instanceof Command.Insert insert && insert.keys().isEmpty() ? POSTGRES_DEFAULTS : Map.of()));
        this.command = command;
        this.markers = markers;
        this.writer = writer;
    }

    private Prepared prepared() throws SQLException {
        if (prepared == null) {
            line.connection.setTransactionIsolation(Connection.TRANSACTION_READ_COMMITTED);
            PreparedStatement statement = line.connection.prepareStatement(command.sql(line));
            prepared = new Prepared(
                    statement,
                    new Parameters(statement, line.isPostgres()),
                    statement.getParameterMetaData().getParameterCount());
        }
        return prepared;
    }

    @Override
    public WriteAheadTarget.Progress progress() throws SQLException, InterruptedException {
        return line.call(() -> {
            WriteAheadTarget.Progress progress = markers.read(line.connection, writer);
            line.connection.commit();
            return progress;
        });
    }

    @Override
    public void write(WriteAheadTarget.Marker marker, List<@Nullable Object[]> rows)
            throws SQLException, InterruptedException, RejectedException {
        try {
            line.call(() -> {
                Prepared batch = prepared();
                // The rejections below the last marker are looked at again only when more of them are settled.
                long keptBelow = last != null && last.settled() == marker.settled() ? last.first() : 0;
                markers.insert(line.connection, writer, marker, keptBelow);
                commit(batch, rows);
                last = marker;
                return true;
            });
        } catch (RowsFailed e) {
            String state = Objects.toString(e.getSQLState(), "");
            if (rows.isEmpty() || ABOUT_A_ROW.stream().noneMatch(state::startsWith)) {
                throw (SQLException) requireNonNull(e.getCause());
            }
            line.connection.rollback();
            prepared().statement.clearBatch();
            // PostgreSQL cannot store the character 0, which a message may quote.
            throw new RejectedException(Objects.toString(e.getMessage(), state).replace('\0', ' '), e.getCause());
        }
    }

    private void commit(Prepared batch, List<@Nullable Object[]> rows) throws SQLException {
        try {
            int batched = 0;
            for (@Nullable Object[] row : rows) {
                if (row.length != batch.parameterCount) {
                    throw new SQLDataException(
                            "The statement has " + batch.parameterCount + " parameters, but the row has " + row.length
                                    + " values",
                            "22000");
                }
                batch.parameters.bind(row);
                batch.statement.addBatch();
                if (++batched % BATCH_ROWS == 0 || batched == rows.size()) {
                    batch.statement.executeBatch();
                }
            }
            line.connection.commit();
        } catch (BatchUpdateException e) {
            // The batch's own message quotes whole statements.
            throw new RowsFailed(Objects.requireNonNullElse(e.getNextException(), e));
        } catch (SQLException e) {
            throw new RowsFailed(e);
        }
    }

    @Override
    public void close() {
        line.close();
    }
}
