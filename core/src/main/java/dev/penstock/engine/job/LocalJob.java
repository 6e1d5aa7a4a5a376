package dev.penstock.engine.job;

import static java.util.Objects.requireNonNull;

import dev.penstock.engine.checkpoint.CheckpointDirectory;
import dev.penstock.engine.task.Scheduler;
import dev.penstock.engine.task.StageFailure;
import dev.penstock.job.JobFailedException;
import dev.penstock.job.JobMetrics;
import dev.penstock.job.JobStatus;
import dev.penstock.storage.Disk;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The user's handle on a job. While the job runs it has a {@link Supervisor}; suspended or ended, it has no thread. */
final class LocalJob extends JobHandle {
    final JobStats stats;

    /** Completes with false if the job fails before all its tasks have restored their state, and otherwise with true. */
    final CompletableFuture<Boolean> accepted = new CompletableFuture<>();

    /** Completes after {@link #accepted}, or before it if the job has to try again. */
    final CompletableFuture<Void> attempted = new CompletableFuture<>();

    private final Scheduler scheduler;
    private final Disk disk;
    private final @Nullable CheckpointDirectory directory;
    private final CompletableFuture<Void> result = new CompletableFuture<>();
    private volatile JobStatus status = JobStatus.STARTING;

    /** Null once the job has ended, so that the handle does not keep the job's classes loaded. */
    private @Nullable JobSpec spec;

    private @Nullable Supervisor supervisor;
    private boolean cancelled;
    private boolean restarting;

    LocalJob(JobSpec spec, JobStats stats) {
        super(
                Long.toHexString(spec.host().scheduler.randomId().getMostSignificantBits() | Long.MIN_VALUE),
                spec.config().getName());
        this.spec = spec;
        this.scheduler = spec.host().scheduler;
        this.disk = spec.host().disk;
        this.directory = spec.directory();
        this.stats = stats;
    }

    /** Claims the checkpoint, on the caller's thread so that a refusal is thrown, and starts. */
    synchronized void start(boolean isSubmission, boolean hasRun) {
        try {
            supervisor = new Supervisor(this, requireNonNull(spec), isSubmission, hasRun);
        } catch (IOException e) {
            throw new UncheckedIOException(
                    "Cannot use the checkpoint directory " + requireDirectory().path() + ": " + e, e);
        }
        status = status == JobStatus.STARTING ? status : JobStatus.RESTARTING;
        supervisor.start();
    }

    /** For the supervisor, while it runs. */
    void setStatus(JobStatus running) {
        status = running;
    }

    /** For the supervisor, once the job can no longer be refused at its start. */
    void accept() {
        accepted.complete(true);
        attempted.complete(null);
    }

    /** For the supervisor, when it has released everything. */
    void stopped(JobStatus outcome, @Nullable StageFailure failure) {
        if (outcome == JobStatus.FAILED) {
            accepted.complete(false);
        } else {
            accept();
        }
        synchronized (this) {
            supervisor = null;
            if (outcome == JobStatus.SUSPENDED && !cancelled) {
                status = restarting ? JobStatus.RESTARTING : outcome;
                return;
            }
            spec = null;
            status = outcome == JobStatus.SUSPENDED ? JobStatus.CANCELLED : outcome;
        }
        attempted.complete(null);
        if (status == JobStatus.COMPLETED) {
            result.complete(null);
        } else if (status == JobStatus.FAILED && failure != null) {
            result.completeExceptionally(
                    new JobFailedException(requireNonNull(failure.getMessage()), failure.getCause()));
        } else {
            result.completeExceptionally(cancellation());
        }
    }

    @Override
    public JobStatus getStatus() {
        return status;
    }

    @Override
    public JobMetrics getMetrics() {
        return stats.toMetrics();
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // The callback only passes an outcome on.
    protected void onEnd(Consumer<@Nullable Throwable> listener) {
        result.whenComplete((none, failure) -> listener.accept(failure));
    }

    @Override
    public void join() {
        await(result);
    }

    @Override
    public void cancel() {
        synchronized (this) {
            if (cancelled || status.isTerminal()) {
                return;
            }
            cancelled = true;
            if (supervisor != null) {
                supervisor.requestCancel();
                return;
            }
        }
        stopped(JobStatus.CANCELLED, null);
    }

    /** If the job was cancelled, waits for it to end, even through interrupts. Returns whether it was. */
    boolean awaitIfCancelled() {
        synchronized (this) {
            if (!cancelled) {
                return false;
            }
        }
        boolean interrupted = false;
        while (!result.isDone()) {
            try {
                scheduler.await(result);
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
        return true;
    }

    @Override
    public void suspend() {
        requireDirectory();
        Supervisor running = currentSupervisor();
        if (running != null) {
            await(running.requestSuspend());
        }
    }

    @Override
    public synchronized void resume() {
        if (status != JobStatus.SUSPENDED || cancelled) {
            throw Refusals.notSuspended(getName(), status);
        }
        start(/* isSubmission= */ false, /* hasRun= */ false);
    }

    @Override
    public void restart() {
        requireDirectory();
        synchronized (this) {
            restarting = true;
        }
        try {
            suspend();
        } finally {
            synchronized (this) {
                restarting = false;
                status = supervisor == null && status == JobStatus.RESTARTING ? JobStatus.SUSPENDED : status;
            }
        }
        resume();
    }

    @Override
    public void exportCheckpoint(Path parent) {
        CheckpointDirectory source = requireDirectory();
        CheckpointDirectory target = CheckpointDirectory.of(disk, parent.toAbsolutePath(), getName());
        Supervisor running = currentSupervisor();
        if (running == null || !await(running.requestExport(target))) {
            try (Closeable lock = source.lock()) {
                source.exportTo(target);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    private synchronized @Nullable Supervisor currentSupervisor() {
        return supervisor;
    }

    private CheckpointDirectory requireDirectory() {
        if (directory == null) {
            throw new IllegalStateException(
                    "Job \"" + getName() + "\" takes no checkpoints, so it has nothing to come back to."
                            + " Give it a name and JobConfig.setCheckpointDirectory.");
        }
        return directory;
    }

    <T> T await(CompletableFuture<T> future) {
        try {
            scheduler.await(future);
            return future.join();
        } catch (InterruptedException e) {
            throw interruption();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }

    @Override
    public String toString() {
        return "Job \"" + getName() + "\" (" + status + ")";
    }
}
