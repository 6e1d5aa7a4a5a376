package dev.penstock.mapreduce;

import dev.penstock.io.ConnectorContext;
import org.jspecify.annotations.Nullable;

/** What the functions of a job know of it. Any thread may use it. */
public final class JobContext {
    private final ConnectorContext connector;
    final long timeoutMillis;

    JobContext(ConnectorContext connector, long timeoutMillis) {
        this.connector = connector;
        this.timeoutMillis = timeoutMillis;
    }

    /** The value that {@code JobConfig.put} or {@code --param} gave a key, if any. */
    public @Nullable Object param(String key) {
        return connector.parameter(key);
    }

    /** Writes to the log of the process that runs the function. */
    public void log(String message) {
        System.getLogger("dev.penstock.mapreduce").log(System.Logger.Level.INFO, message);
    }
}
