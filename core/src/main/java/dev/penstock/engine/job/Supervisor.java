package dev.penstock.engine.job;

import static java.util.Objects.requireNonNull;

import dev.penstock.engine.checkpoint.CheckpointDirectory;
import dev.penstock.engine.checkpoint.CheckpointWriter;
import dev.penstock.engine.task.Agent;
import dev.penstock.engine.task.Log;
import dev.penstock.engine.task.Scheduler;
import dev.penstock.engine.task.StageFailure;
import dev.penstock.job.JobStatus;
import dev.penstock.storage.CheckpointException;
import java.io.Closeable;
import java.io.IOException;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Sees a job through its executions, from its start or resumption until it is suspended or ends. It runs as an agent with
 * a thread of its own.
 */
final class Supervisor implements Agent {
    private final LocalJob job;
    private final JobSpec spec;
    private final Scheduler scheduler;
    private final Scheduler.Handle handle;
    private final Closeable lock;
    private final RestartPolicy restarts;
    private final Exports exports = new Exports();
    private final CompletableFuture<Void> stopped = new CompletableFuture<>();
    private final Cancellation cancellation = new Cancellation();
    private volatile boolean suspendRequested;

    /** The latest claim, which serves one execution. Null if the job takes no checkpoints. */
    private @Nullable CheckpointWriter writer;

    private boolean isClaimSpent;

    private @Nullable Execution execution;

    /** How the job stops, once that is decided. */
    private @Nullable JobStatus outcome;

    private @Nullable StageFailure failure;
    private boolean hasRun;
    private long startAtMillis = Long.MIN_VALUE;

    Supervisor(LocalJob job, JobSpec spec, boolean isSubmission, boolean hasRun) throws IOException {
        this.job = job;
        this.hasRun = hasRun;
        this.spec = spec;
        this.scheduler = spec.host().scheduler;
        this.restarts = new RestartPolicy(
                spec.directory() == null ? Integer.valueOf(0) : spec.config().getRestartLimit());
        this.lock = spec.lock();
        try {
            this.writer = spec.claim(isSubmission);
        } catch (IOException | RuntimeException e) {
            lock.close();
            throw e;
        }
        this.handle = scheduler.newHandle(true);
    }

    void start() {
        handle.start(this);
    }

    void requestCancel() {
        cancellation.request();
        handle.wake();
    }

    /** The result completes when the supervisor has stopped, for whatever reason. */
    CompletableFuture<Void> requestSuspend() {
        suspendRequested = true;
        handle.wake();
        return stopped;
    }

    /** The result is false if the supervisor stopped before it came to the export. */
    CompletableFuture<Boolean> requestExport(CheckpointDirectory target) {
        CompletableFuture<Boolean> done = exports.request(target);
        handle.wake();
        return done;
    }

    @Override
    public int step(int budget) {
        if (execution == null) {
            return startOrStop() ? 1 : 0;
        }
        if (!execution.isStopping()) {
            return supervise(execution) ? 1 : 0;
        }
        if (!execution.isClosed()) {
            return 0;
        }
        conclude(execution);
        execution = null;
        return 1;
    }

    private boolean startOrStop() {
        if (outcome == null && (cancellation.isRequested() || suspendRequested)) {
            outcome = cancellation.isRequested() ? JobStatus.CANCELLED : JobStatus.SUSPENDED;
        }
        if (outcome != null) {
            handle.stop();
            return false;
        }
        try {
            if (scheduler.uptimeMillis() < startAtMillis) {
                cancellation.interruptibly(() -> exports.serveAll(spec.directory()));
                return false;
            }
            if (isClaimSpent) {
                checkNotFenced();
                if (spec.directory() != null && spec.directory().isComplete()) {
                    outcome = JobStatus.COMPLETED; // The failure came after the last manifest.
                    return true;
                }
                writer = null; // A claim that fails may have spent a number.
                cancellation.interruptibly(() -> writer = spec.claim(/* isSubmission= */ false));
            }
            isClaimSpent = true;
            job.stats.restoredFrom = writer == null ? null : writer.origin();
            execution = new Execution(spec, writer, job.stats, cancellation, handle::wake);
            hasRun = true;
            job.setStatus(JobStatus.RUNNING);
            execution.start();
        } catch (Throwable e) {
            if (!cancellation.isRequested()) { // Otherwise the next step stops the job.
                restartOrFail(StageFailure.during("The job could not start", e));
            }
        }
        return true;
    }

    private boolean supervise(Execution running) {
        if (running.isOpen()) {
            job.accept();
        }
        if (cancellation.isRequested()) {
            outcome = JobStatus.CANCELLED;
        } else if (running.failure() == null || running.checkpoints.awaitsErrand()) {
            try {
                boolean progressed = running.checkpoints.step(suspendRequested, exports);
                outcome = running.checkpoints.outcome();
                if (outcome == null) {
                    return progressed;
                }
            } catch (Throwable e) {
                running.failed(running.heap.failureDuring("The checkpoint failed", e));
            }
        }
        running.stop();
        return true;
    }

    /** What a task throws on being cancelled is no failure, but a writer that cannot close may have lost its output. */
    private void conclude(Execution closed) {
        StageFailure cause = closed.failure();
        if (closed.checkpoints.hasMadeProgress()) {
            restarts.reset();
        }
        if (cause != null && outcome == null) {
            restartOrFail(cause);
        } else if (cause != null && outcome == JobStatus.COMPLETED) {
            outcome = JobStatus.FAILED;
            failure = cause;
        }
    }

    private void checkNotFenced() throws IOException {
        if (writer != null) {
            writer.checkNotFenced();
        }
    }

    /** Once another execution has the job, anything may fail here, and none of it is the job's fault. */
    private StageFailure orFenced(StageFailure cause) {
        try {
            checkNotFenced();
        } catch (CheckpointException fenced) {
            return StageFailure.during("The checkpoint failed", fenced);
        } catch (IOException e) {
            // The next claim will tell.
        }
        return cause;
    }

    /** A job that cannot even start the first time has a wrong path or address: its submitter should hear at once. */
    private void restartOrFail(StageFailure reported) {
        StageFailure cause = orFenced(reported);
        OptionalLong backoffMillis = hasRun ? restarts.backoffMillis(cause) : OptionalLong.empty();
        if (backoffMillis.isEmpty()) {
            outcome = JobStatus.FAILED;
            failure = cause;
            withdraw();
            return;
        }
        Log.warn("Job \"" + job.getName() + "\" goes back to its last checkpoint in " + backoffMillis.getAsLong()
                + " ms. " + cause.getMessage());
        job.stats.restarted(cause);
        job.setStatus(JobStatus.RESTARTING);
        job.attempted.complete(null);
        startAtMillis = scheduler.uptimeMillis() + backoffMillis.getAsLong();
    }

    private void withdraw() {
        try {
            if (writer != null) {
                writer.withdraw();
            }
        } catch (CheckpointException fenced) {
            // The job is another execution's now.
        } catch (IOException e) {
            Log.warn("Job \"" + job.getName() + "\" could not bring back the state that its submission dropped: " + e);
        }
    }

    @Override
    public long pauseMillis() {
        if (execution == null) {
            return outcome != null ? Long.MAX_VALUE : startAtMillis - scheduler.uptimeMillis();
        }
        return execution.isStopping() ? Long.MAX_VALUE : execution.checkpoints.pauseMillis();
    }

    @Override
    public void close() {
        try {
            lock.close();
        } catch (IOException e) {
            Log.warn("Job \"" + job.getName() + "\" could not release its lock: " + e);
        }
        job.stopped(requireNonNull(outcome), failure);
        exports.close();
        stopped.complete(null);
    }

    @Override
    public String name() {
        return "job " + job.getName();
    }

    @Override
    public ClassLoader classLoader() {
        return spec.classLoader();
    }
}
