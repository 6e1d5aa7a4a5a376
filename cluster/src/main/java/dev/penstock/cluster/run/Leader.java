package dev.penstock.cluster.run;

import static java.util.Objects.requireNonNull;

import com.hazelcast.jet.RestartableException;
import dev.penstock.cluster.data.JobFiles;
import dev.penstock.cluster.data.JobRecord;
import dev.penstock.engine.checkpoint.CheckpointDirectory;
import dev.penstock.engine.job.JobShare;
import dev.penstock.engine.task.Log;
import dev.penstock.job.Job;
import dev.penstock.job.JobFailedException;
import dev.penstock.job.JobStatus;
import dev.penstock.storage.CheckpointException;
import java.io.IOException;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Supervises a job from one member, with the supervisor that an embedded engine uses, and records how it stops. */
public final class Leader implements Role {
    private static final long MIN_FENCED_WAIT_MILLIS = 60_000;
    private static final long TRIAL_POLL_MILLIS = 200;

    private final MemberExecution run;
    private final JobFiles files;
    private final String id;
    private final OtherMembers others;
    private volatile @Nullable Job job;
    private volatile @Nullable History history;
    private volatile boolean hasRunBefore;

    Leader(MemberExecution run) {
        this.run = run;
        this.files = run.site.files;
        this.id = run.place.id();
        this.others = new OtherMembers(run);
    }

    @Override
    public void begin() throws IOException {
        if (run.site.leaders.putIfAbsent(id, this) != null) {
            run.end(); // While clusters merge, a job can have two carriers. If the other is ending too, the
            // registry starts one.
            return;
        }
        JobRecord before = files.get(id);
        boolean isFailover = before.status() == JobStatus.RUNNING;
        hasRunBefore = before.status() != JobStatus.STARTING;
        JobRecord.Cause exit = files.tracesOf(id).exit();
        if (!before.isActive()) {
            finish(record -> record);
        } else if (exit != null) {
            Log.warn(exit.message());
            finish(record -> record.failed(exit));
        } else if (isFailover && !before.submission().checkpointing()) {
            String message = "A member was lost, and job \"" + before.name() + "\" takes no checkpoints to go back to";
            finish(record -> record.failed(message, new IllegalStateException(message)));
        } else if (isFailover && files.checkpointsOf(before).isComplete()) {
            finish(record -> record.with(JobStatus.COMPLETED));
        } else {
            History past = new History(run.site, before);
            history = past;
            String accusation = past.accusation(before.name());
            if (accusation == null) {
                startInTurn(before, past);
            } else {
                Log.warn(accusation);
                finish(record -> record.failed(accusation, new IllegalStateException(accusation)));
            }
        }
    }

    private void startInTurn(JobRecord before, History past) throws IOException {
        if (!equals(run.site.leaderOf(id))) {
            return; // It was cancelled while it waited.
        }
        if (!past.tryToStart()) {
            run.schedule(TRIAL_POLL_MILLIS, () -> startInTurn(before, past));
            return;
        }
        others.setFigures(0, past.carried);
        JobShare share = run.load(before, others);
        if (files.update(
                        id,
                        record -> record.isActive()
                                ? record.with(JobStatus.RUNNING).with(past.carried)
                                : record)
                .isActive()) {
            lead(share, /* isFailover= */ before.status() == JobStatus.RUNNING);
        } else {
            finish(record -> record);
        }
    }

    boolean isOnTrial() {
        History past = history;
        return past != null && past.isOnTrial();
    }

    /** From any thread. */
    void saveFigures() throws IOException {
        Job running = job;
        if (running != null) {
            requireNonNull(history).save(running.getMetrics());
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The callback takes the outcome.
    private void lead(JobShare share, boolean isFailover) throws IOException {
        try {
            Job led = share.lead(isFailover, () -> run.execute(() -> run.site.cancelPredecessors(id)));
            job = led;
            led.getFuture().whenComplete((none, failure) -> run.execute(() -> ended(led, failure)));
        } catch (CheckpointException e) {
            if (!e.isFenced()) {
                throw e;
            }
            standBack(0);
        }
    }

    private void ended(Job ended, @Nullable Throwable failure) throws IOException {
        if (job == null) {
            return; // It was suspended.
        }
        if (!(failure instanceof JobFailedException failed)) {
            finish(record -> record.with(ended.getStatus()).with(ended.getMetrics()));
        } else if (failed.getCause() instanceof CheckpointException e && e.isFenced()) {
            Log.warn(requireNonNull(e.getMessage()));
            job = null;
            standBack(0);
        } else {
            Throwable cause = Objects.requireNonNullElse(failed.getCause(), failed);
            finish(record -> record.with(ended.getMetrics()).failed(requireNonNull(failed.getMessage()), cause));
        }
    }

    /**
     * Members that this one cannot see run the job now, and Jet starts it again when they are seen. In case they die first,
     * the job is taken back once they have long written no checkpoint.
     */
    private void standBack(long lastSequence) throws IOException {
        hasRunBefore = true;
        JobRecord record = files.get(id);
        CheckpointDirectory.Latest latest = files.checkpointsOf(record).latest();
        long sequence = latest == null ? -1 : latest.sequence();
        if (sequence == lastSequence || !record.isActive()) {
            run.failCarrier(new RestartableException("Job " + id + " is no longer run elsewhere"));
        } else {
            long waitMillis = Math.max(
                    MIN_FENCED_WAIT_MILLIS,
                    3 * run.code().config().getCheckpointInterval().toMillis());
            run.schedule(waitMillis, () -> standBack(sequence));
        }
    }

    private void finish(UnaryOperator<JobRecord> outcome) throws IOException {
        JobRecord record = files.update(id, outcome);
        job = null;
        run.site.leaders.remove(id, this);
        run.site.announce(record);
        run.end();
    }

    @Override
    public void handle(Message message) {
        others.report(message);
    }

    @Override
    public CompletableFuture<Void> abandon() {
        run.site.leaders.remove(id, this);
        Job running = job;
        job = null;
        if (running == null) {
            return CompletableFuture.completedFuture(null);
        }
        running.cancel();
        others.abandon();
        try {
            requireNonNull(history).save(running.getMetrics());
        } catch (IOException e) {
            Log.warn("The figures of job " + id + " could not be recorded: " + e);
        }
        return running.getFuture().exceptionally(cancelled -> null);
    }

    /** The job, from when it has started here until its outcome is recorded or the members change. */
    public @Nullable Job job() {
        return job;
    }

    /** A record with the status and figures that a job from {@link #job} has now. Only the record may say that it has stopped. */
    public JobRecord describe(JobRecord record, Job running) {
        JobStatus status = running.getStatus();
        JobStatus shown = status == JobStatus.STARTING ? statusBeforeStart() : status;
        return record.with(record.with(shown).isActive() ? shown : JobStatus.RUNNING)
                .with(running.getMetrics());
    }

    /** What the job is said to do while its tasks are not running yet. */
    public JobStatus statusBeforeStart() {
        return hasRunBefore ? JobStatus.RESTARTING : JobStatus.STARTING;
    }

    /** Stops the job, whose record says that it is cancelled. */
    public void cancel() {
        run.execute(() -> {
            Job running = job;
            if (running != null) {
                running.cancel();
            } else {
                finish(record -> record);
            }
        });
    }

    /** Records that a job from {@link #job} has been suspended, and lets go of it. */
    public void suspended(Job suspended) {
        run.execute(() -> {
            if (job != null && suspended.getStatus() == JobStatus.SUSPENDED) {
                finish(record ->
                        record.isActive() ? record.with(JobStatus.SUSPENDED).with(suspended.getMetrics()) : record);
            }
        });
    }
}
