package dev.penstock.operator;

import org.jspecify.annotations.Nullable;

/** A fault in how the job is written that shows only as it runs. Neither skipping an item nor a restart would help. */
public final class FaultyJobException extends IllegalStateException {
    /** Creates the exception. The message names the remedy. */
    public FaultyJobException(String message) {
        super(message);
    }

    /** Creates the exception, with what was thrown if anything was. */
    public FaultyJobException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
