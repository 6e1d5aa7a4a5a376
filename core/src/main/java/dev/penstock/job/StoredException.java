package dev.penstock.job;

import org.jspecify.annotations.Nullable;

/**
 * Stands in for the cause of a {@link Failure} that was read back from a checkpoint, a spill file or the network, if
 * that cause is more than a message, as an {@code SQLException} is. It has the original's message, stack trace and text.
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
