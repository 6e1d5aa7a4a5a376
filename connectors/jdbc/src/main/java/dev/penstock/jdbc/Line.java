package dev.penstock.jdbc;

import java.io.IOException;
import java.nio.channels.AsynchronousCloseException;
import java.nio.channels.spi.AbstractInterruptibleChannel;
import java.sql.Connection;
import java.sql.SQLException;

/**
 * A connection in a transaction, which a cancelled job can cut. Drivers ignore interrupts while they wait for the server; the
 * JDK's interruptible channel turns one into an abort of the connection.
 */
final class Line implements AutoCloseable {
    final Connection connection;
    private final Abort abort = new Abort();

    /** Work on the connection. */
    interface Call<V> {
        V run() throws SQLException;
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
                connection.abort(Runnable::run);
            } catch (SQLException e) {
                throw new IOException(e);
            }
        }
    }

    Line(Connection connection) throws SQLException {
        this.connection = connection;
        try {
            connection.setAutoCommit(false);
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

    boolean isPostgres() throws SQLException {
        return connection.getMetaData().getDatabaseProductName().equals("PostgreSQL");
    }

    /** Some drivers commit on closing, so it rolls back first. */
    @Override
    public void close() {
        try (connection) {
            connection.rollback();
        } catch (SQLException e) {
            // The connection is broken, and the server rolls back by itself.
        }
    }
}
