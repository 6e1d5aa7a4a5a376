package dev.penstock.job;

import dev.penstock.codec.StoredName;

/** Where a job stands. */
@StoredName("job.JobStatus")
public enum JobStatus {
    /** Submitted, and listing its splits. */
    STARTING,
    /** Its tasks are running. */
    RUNNING,
    /** Going back to its last checkpoint, after a fault or on request. */
    RESTARTING,
    /** Stopped at a checkpoint until it is resumed. */
    SUSPENDED,
    /** All input was read and all output committed. */
    COMPLETED,
    /** Stopped by a fault, which {@link Job#join} throws. */
    FAILED,
    /** Stopped on request. */
    CANCELLED;

    /** Whether the job has ended for good. */
    public boolean isTerminal() {
        return this == COMPLETED || this == FAILED || this == CANCELLED;
    }
}
