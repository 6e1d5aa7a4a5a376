package dev.penstock.job;

import dev.penstock.codec.StoredName;

/**
 * What is counted. Counts add up over all executions of a job, so items read again after a restore count again. Nothing
 * is counted between fused stages, which hand items on by plain calls.
 */
@StoredName("job.Metric")
public enum Metric {
    /** Items that a source read. */
    ITEMS_READ,
    /** Those of them that the source skipped, such as Kafka records without a value. */
    ITEMS_SKIPPED,
    /** Items that the first stage of a chain took from other tasks. What those folded for one key counts once. */
    ITEMS_RECEIVED,
    /** Items that a sink took. */
    ITEMS_WRITTEN,
    /** Items that went to a stage's {@code failures()}. */
    FAILURES,
    /** Events that came too late for a stage. */
    LATE_EVENTS,
    /**
     * The time that tasks worked for a stage. While the metrics are being read, samples of the stack share a chain's time
     * out among its stages; otherwise it goes to the first.
     */
    BUSY_MILLIS,
    /** The time that the tasks of a chain waited for room downstream. It counts for the chain's first stage. */
    BACKPRESSURE_MILLIS,
    /** How much a bounded source has to read, in a unit of its own, if it knows. */
    INPUT_SIZE,
    /** How much of {@link #INPUT_SIZE} it has read. */
    INPUT_DONE
}
