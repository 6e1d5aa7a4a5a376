package dev.penstock.cluster.data;

import dev.penstock.cluster.wire.Throwables;
import dev.penstock.codec.StoredName;
import dev.penstock.job.JobMetrics;
import dev.penstock.job.JobStatus;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What a cluster knows of a job apart from its code.
 *
 * @param changedMillis when it got its status
 * @param metrics the figures when the job stopped, or a moment ago
 * @param failure why it failed, if it has
 */
@StoredName("cluster.data.JobRecord")
public record JobRecord(
        Submission submission,
        JobStatus status,
        long changedMillis,
        JobMetrics metrics,
        @Nullable Cause failure) {
    /**
     * What never changes.
     *
     * @param givenName the name from its configuration, if any
     * @param release the version of Penstock that its code was made by
     * @param jars how many jars it brought
     * @param checkpointDirectory its own checkpoint directory; null for the cluster's or for none
     */
    @StoredName("cluster.data.JobRecord$Submission")
    public record Submission(
            String id,
            @Nullable String givenName,
            long timeMillis,
            String release,
            int jars,
            boolean checkpointing,
            @Nullable String checkpointDirectory) {
        /** This submission as the cluster got it at a time. */
        public Submission at(long millis) {
            return new Submission(id, givenName, millis, release, jars, checkpointing, checkpointDirectory);
        }
    }

    /** A failure in words for the user, and the serialized exception behind it, whose class may be the job's. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    @StoredName("cluster.data.JobRecord$Cause")
    public record Cause(String message, byte[] exception) {}

    /** The record of a job that has not run yet. */
    public static JobRecord of(Submission submission) {
        return new JobRecord(submission, JobStatus.STARTING, submission.timeMillis, JobMetrics.NONE, null);
    }

    public String id() {
        return submission.id;
    }

    /** The name that the job was given, or else its id. */
    public String name() {
        return Objects.requireNonNullElse(submission.givenName, submission.id);
    }

    /** Whether the job should be running. */
    public boolean isActive() {
        return status != JobStatus.SUSPENDED && !status.isTerminal();
    }

    public JobRecord with(JobStatus newStatus) {
        return new JobRecord(submission, newStatus, System.currentTimeMillis(), metrics, failure);
    }

    public JobRecord with(JobMetrics newMetrics) {
        return new JobRecord(submission, status, changedMillis, newMetrics, failure);
    }

    /** The record of the job after it has failed. */
    public JobRecord failed(String message, Throwable cause) {
        return failed(new Cause(message, Throwables.toBytes(cause)));
    }

    public JobRecord failed(Cause cause) {
        return new JobRecord(submission, JobStatus.FAILED, System.currentTimeMillis(), metrics, cause);
    }
}
