package dev.penstock.plan;

/** A fault in how the job is written that shows only as it runs. Neither skipping an item nor a restart would help. */
public final class FaultyJobException extends IllegalStateException {
    /** Creates the exception. The message names the remedy. */
    public FaultyJobException(String message) {
        super(message);
    }
}
