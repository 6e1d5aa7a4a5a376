package dev.penstock.job;

import org.jspecify.annotations.Nullable;

/**
 * Stands in for an exception that was stored or sent and cannot be made again: the cause of a {@link Failure} that is
 * more than a message, as an {@code SQLException} is, or that of a cluster job's failure whose class this process lacks.
 * It has the original's message, stack trace, causes and text.
 */
public final class StoredException extends Exception {
    private final String className;

    StoredException(String className, @Nullable String message, @Nullable Throwable cause) {
        super(message, cause);
        this.className = className;
    }

    /** The name of the original's class. */
    public String getClassName() {
        return className;
    }

    @Override
    @SuppressWarnings("OverrideThrowableToString") // It is the class name that differs, not the message.
    public String toString() {
        return getMessage() == null ? className : className + ": " + getMessage();
    }
}
