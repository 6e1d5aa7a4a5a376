package dev.penstock.mapreduce;

import dev.penstock.internal.Millis;
import java.io.Serializable;

/**
 * How sub-tasks are run.
 *
 * @param concurrency the most that run at once, or 0 for as many as the engine has threads
 * @param backoffMillis the pause before the first retry, which doubles for each one after it
 */
record Limits(int concurrency, int retries, long backoffMillis, long timeoutMillis) implements Serializable {
    static final Limits DEFAULT = new Limits(0, 2, 1000, 600_000);

    private static final int MAX_DOUBLINGS = 6;

    long backoffMillisAfter(int attempt) {
        return Math.min(backoffMillis, Millis.LIMIT >> MAX_DOUBLINGS) << Math.min(attempt - 1, MAX_DOUBLINGS);
    }
}
