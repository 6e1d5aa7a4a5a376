package dev.penstock.io;

import static java.util.Objects.requireNonNull;

import dev.penstock.codec.StoredName;

/**
 * Thrown by a reader or writer that cannot handle one record but can go on with the next. The record goes to the stage's
 * {@code failures()} if the job uses them. Any other exception from a connector fails the job.
 */
@StoredName("io.BadRecordException")
public final class BadRecordException extends Exception {
    private final transient Object record;

    /** Reports {@code record}, in whatever form it has reached, as bad for the given reason. */
    public BadRecordException(Object record, Exception cause) {
        super(cause);
        this.record = record;
    }

    /** The record that could not be handled. */
    public Object record() {
        return record;
    }

    @Override
    public synchronized Exception getCause() {
        return (Exception) requireNonNull(super.getCause());
    }
}
