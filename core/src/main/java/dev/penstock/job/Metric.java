package dev.penstock.job;

/** What is counted. Counts add up over all executions of a job, so items read again after a restore count again. */
public enum Metric {
    /** Items that a source read. */
    ITEMS_READ,
    /** Those of them that the source skipped, such as Kafka records without a value. */
    ITEMS_SKIPPED,
    /** Items that a sink took. */
    ITEMS_WRITTEN,
    /** Items that went to a stage's {@code failures()}. */
    FAILURES,
    /** Events that came too late for a stage. */
    LATE_EVENTS
}
