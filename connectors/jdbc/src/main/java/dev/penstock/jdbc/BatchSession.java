package dev.penstock.jdbc;

import static java.util.Objects.requireNonNullElse;

import dev.penstock.io.RejectedException;
import dev.penstock.io.WriteAheadTarget;
import java.sql.BatchUpdateException;
import java.sql.PreparedStatement;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One writer's connection: each transaction is a marker and batches of the sink's statement. */
final class BatchSession implements WriteAheadTarget.Session<@Nullable Object[]> {
    private static final int BATCH_ROWS = 4096;

    /** MariaDB's driver takes a buffer of 16 MiB for a batch of over 1 MiB. */
    private static final int BATCH_LENGTH = 256 << 10;

    private final Line line;
    private final Command command;
    private final MarkerTable markers;
    private final String writer;
    private @Nullable String sql;
    private WriteAheadTarget.@Nullable Marker last;

    /** Whether the transaction has come to where a failure may be the rows' fault: their statement, or the commit. */
    private boolean atRows;

    BatchSession(Database database, Destination destination, String writer) throws SQLException {
        this.command = destination.command();
        this.line = new Line(database.connect(command.use()));
        this.markers = new MarkerTable(line, destination.markerTable());
        this.writer = writer;
    }

    @Override
    public WriteAheadTarget.Progress progress() throws SQLException, InterruptedException {
        return line.durably(() -> markers.read(writer));
    }

    @Override
    public void checkDestination() throws SQLException, InterruptedException, RejectedException {
        try {
            line.check(() -> command.check(line));
        } catch (IllegalArgumentException e) {
            throw new RejectedException(Objects.toString(e.getMessage()), e);
        } catch (SQLException e) {
            if (!line.dialect.isAboutAStatement(e)) {
                throw e;
            }
            throw new RejectedException(Objects.toString(e.getMessage()), e);
        }
    }

    @Override
    public void write(WriteAheadTarget.Marker marker, List<@Nullable Object[]> rows)
            throws SQLException, InterruptedException, RejectedException {
        if (sql == null) {
            sql = line.look(() -> command.sql(line));
        }
        String text = sql;
        // The rejections below the last marker are looked at again only when more of them are settled.
        long keptBelow = last != null && last.settled() == marker.settled() ? last.first() : 0;
        try {
            last = line.durably(() -> {
                atRows = false;
                markers.insert(writer, marker, keptBelow);
                if (!rows.isEmpty()) {
                    insert(Parameters.ofSink(line, text), rows);
                }
                return marker;
            });
        } catch (SQLException e) {
            // A batch's own message quotes whole statements.
            SQLException cause = e instanceof BatchUpdateException ? requireNonNullElse(e.getNextException(), e) : e;
            String reason = atRows ? line.dialect.rejection(cause) : null;
            if (reason == null) {
                throw cause;
            }
            // PostgreSQL cannot store the character 0, which a message may quote.
            throw new RejectedException(reason.replace('\0', ' '), cause);
        } finally {
            atRows = false;
        }
    }

    private void insert(Parameters parameters, List<@Nullable Object[]> rows) throws SQLException {
        PreparedStatement statement = parameters.statement;
        int count = parameters.count();
        atRows = true;
        int batched = 0;
        long length = 0;
        for (@Nullable Object[] row : rows) {
            if (row.length != count) {
                throw new SQLDataException(
                        "The statement has " + count + " parameters, but the row has " + row.length + " values",
                        "22000");
            }
            parameters.bind(row);
            statement.addBatch();
            for (Object value : row) {
                length += Parameters.lengthOf(value);
            }
            if (++batched % BATCH_ROWS == 0 || batched == rows.size() || length >= BATCH_LENGTH) {
                statement.executeBatch();
                length = 0;
            }
        }
    }

    @Override
    public void close() {
        line.close();
    }
}
