package dev.penstock.job;

import org.jspecify.annotations.Nullable;

/** A job failed. The message names the stage and item where they are known; the cause is the original exception. */
public final class JobFailedException extends RuntimeException {
    /** Creates the exception with the message shown to the user. */
    public JobFailedException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
