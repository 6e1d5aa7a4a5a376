package dev.penstock.job;

import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;

/** A submitted job. Any thread may call these methods, except that the job's own functions must not wait for it. */
public interface Job {
    /** Identifies this submission. */
    String getId();

    /** The name from the job's configuration, or its id if it has none. */
    String getName();

    /** Where the job stands now. */
    JobStatus getStatus();

    /** The job's counters, as of a moment ago. */
    JobMetrics getMetrics();

    /** Completes as {@link #join} returns or throws, once the job has closed its resources. Cancelling it cancels the job. */
    CompletableFuture<Void> getFuture();

    /**
     * Waits for the job to end. A suspended job has not ended.
     *
     * @throws JobFailedException if it failed
     * @throws CancellationException if it was cancelled or its engine was closed, or if this thread was interrupted
     */
    void join();

    /** Asks the job to stop, firing no pending window or timer. Its last checkpoint stays. {@link #join} waits for the stop. */
    void cancel();

    /**
     * Takes a checkpoint, commits it and stops the job, so that {@link #resume} or a new submission under the same name
     * can go on from there. Returns when the job has stopped. If that checkpoint fails, the one before it stands.
     *
     * @throws IllegalStateException if the job has no checkpoint directory
     */
    void suspend();

    /**
     * Continues a suspended job from its checkpoint.
     *
     * @throws IllegalStateException if the job is not suspended, or its checkpoint is in use or no longer fits it
     */
    void resume();

    /** Suspends and resumes the job. */
    void restart();

    /**
     * Takes a checkpoint if the job is running, and copies the latest one to {@code directory}, which can then be given to
     * {@link JobConfig#setCheckpointDirectory} under the same job name.
     *
     * @throws IllegalStateException if the job has no checkpoint directory
     * @throws UncheckedIOException if the copy fails, or {@code directory} already holds a job of this name
     */
    void exportCheckpoint(Path directory);
}
