package dev.penstock.engine.store;

/** A reason to come back to a row at some time. A store keeps the rows in order of time for each reason that they have. */
public enum Deadline {
    EVENT_TIMER,
    PROCESSING_TIMER,
    WINDOW_END,
    /** Something in the row has outlived its use. */
    EXPIRY;

    /** The time of a row that is not due at all. */
    public static final long NEVER = Long.MAX_VALUE;

    /** The latest time at which a row can be due. Only the end of input reaches it. */
    public static final long END_OF_INPUT = NEVER - 1;
}
