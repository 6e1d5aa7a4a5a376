package dev.penstock.jdbc;

import java.io.IOException;
import java.nio.channels.AsynchronousCloseException;
import java.nio.channels.spi.AbstractInterruptibleChannel;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.locks.Lock;
import org.jspecify.annotations.Nullable;

/**
 * A connection that works in transactions, and which a cancelled job can cut. Drivers ignore interrupts while they wait for the
 * server; the JDK's interruptible channel turns one into an abort of the connection. Closing leaves the session as it was found,
 * since a pool may give it to someone else.
 */
final class Line implements AutoCloseable {
    private static final int MAX_ATTEMPTS = 100;
    private static final long PAUSE_STEP_MILLIS = 10;

    final Connection connection;
    final Dialect dialect;

    /** The statements of the current transaction, which an interrupting thread reads too. */
    private final Queue<Statement> statements = new ConcurrentLinkedQueue<>();

    private final Deque<Work> undoing = new ArrayDeque<>();
    private final Abort abort = new Abort();

    /** Work on the connection that has a result. */
    interface Call<V> {
        V run() throws SQLException;
    }

    /** Work on the connection. */
    interface Work {
        void run() throws SQLException;
    }

    private final class Abort extends AbstractInterruptibleChannel {
        <V> V around(Call<V> call) throws SQLException, AsynchronousCloseException {
            try {
                begin();
                return call.run();
            } finally {
                end(true);
            }
        }

        @Override
        protected void implCloseChannel() throws IOException {
            try {
                dialect.interrupt(statements);
            } catch (SQLException e) {
                throw new IOException(e);
            }
        }
    }

    Line(Connection connection) throws SQLException {
        this.connection = connection;
        try {
            this.dialect = Dialect.of(this);
            boolean autoCommit = connection.getAutoCommit();
            onClose(() -> connection.setAutoCommit(autoCommit));
            connection.setAutoCommit(false);
            dialect.startSession();
        } catch (SQLException e) {
            connection.close();
            throw e;
        }
    }

    <V> V call(Call<V> call) throws SQLException, InterruptedException {
        try {
            return abort.around(call);
        } catch (AsynchronousCloseException e) {
            throw new InterruptedException();
        }
    }

    /** Starts a transaction and leaves it open. It is rolled back if it fails, and tried again if another was in its way. */
    <V> V begin(Call<V> call) throws SQLException, InterruptedException {
        for (int attempt = 1; ; attempt++) {
            try {
                return call(call);
            } catch (SQLException e) {
                rollBackAfter(e);
                if (attempt == MAX_ATTEMPTS || !dialect.isConflict(e)) {
                    throw e;
                }
                Thread.sleep(attempt * PAUSE_STEP_MILLIS);
            }
        }
    }

    /** As {@link #begin}, for work that changes nothing. It ends the transaction. */
    <V> V look(Call<V> call) throws SQLException, InterruptedException {
        return begin(() -> {
            V result = call.run();
            rollBack();
            return result;
        });
    }

    /** As {@link #look}, for work that passes or throws. */
    void check(Work work) throws SQLException, InterruptedException {
        look(() -> {
            work.run();
            return true;
        });
    }

    /** As {@link #begin}, and commits. The transaction sees what others have committed, and what it saw or wrote survives a crash. */
    <V> V durably(Call<V> call) throws SQLException, InterruptedException {
        Lock turn = dialect.writersTurn();
        turn.lockInterruptibly();
        try {
            return begin(() -> {
                dialect.beginDurable();
                V result = call.run();
                commit();
                dialect.sync();
                return result;
            });
        } finally {
            turn.unlock();
        }
    }

    void commit() throws SQLException {
        closeStatements();
        connection.commit();
    }

    private void rollBack() throws SQLException {
        closeStatements();
        dialect.rollBack();
    }

    /** A connection that cannot roll back is closed, so that nothing can commit what it holds. */
    private void rollBackAfter(SQLException failure) throws SQLException {
        try {
            rollBack();
        } catch (SQLException e) {
            failure.addSuppressed(e);
            close();
            throw failure;
        }
    }

    private void closeStatements() throws SQLException {
        for (Statement statement = statements.poll(); statement != null; statement = statements.poll()) {
            statement.close();
        }
    }

    /** The statement is closed with the transaction. */
    PreparedStatement prepare(String sql, @Nullable Object... values) throws SQLException {
        PreparedStatement statement = connection.prepareStatement(sql);
        statements.add(statement);
        Parameters.ofQuery(statement, dialect).bind(values);
        return statement;
    }

    /** Runs a statement that has no parameters and gives no rows. */
    void execute(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    /** The first column of a query's rows, without its nulls. */
    List<String> texts(String query, Object... values) throws SQLException {
        List<String> texts = new ArrayList<>();
        try (ResultSet rows = prepare(query, values).executeQuery()) {
            while (rows.next()) {
                Optional.ofNullable(rows.getString(1)).ifPresent(texts::add);
            }
        }
        return texts;
    }

    /** Has a change to the session undone when the line closes, the latest first. */
    void onClose(Work undo) {
        undoing.push(undo);
    }

    /** Some drivers commit on closing, so it rolls back first. */
    @Override
    public void close() {
        try (connection) {
            rollBack();
            while (!undoing.isEmpty()) {
                undoing.pop().run();
            }
        } catch (SQLException e) {
            // The connection is broken, and the server rolls back by itself.
        }
    }
}
