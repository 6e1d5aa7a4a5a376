package dev.penstock.engine.job;

import static java.util.Objects.requireNonNull;

import dev.penstock.engine.checkpoint.CheckpointDirectory;
import dev.penstock.engine.checkpoint.CheckpointWriter;
import dev.penstock.engine.checkpoint.EncodedTable;
import dev.penstock.engine.task.Log;
import dev.penstock.job.JobMetrics;
import dev.penstock.job.JobStatus;
import dev.penstock.operator.Barrier;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Coordinates the checkpoints of one execution, one at a time: it starts a barrier at the sources, waits for every task's
 * snapshot, writes them, and only then lets the tasks commit. A job without a directory has one such round, at its end, in
 * which nothing is written. The supervisor's thread steps it, and leaves long I/O to an {@link Errand}.
 */
final class Checkpointer {
    /** Output waits for checkpoints, so a job whose checkpoints keep failing must not look healthy for ever. */
    private static final int MAX_FAILURES_IN_A_ROW = 10;

    private final Execution execution;
    private final @Nullable CheckpointWriter writer;
    private final JobSpec spec;
    private final JobStats stats;
    private final long itemsReadAtStart;
    private long dueMillis;
    private long begunMillis;
    private long lastId;
    private @Nullable Round round;
    private Phase phase = Phase.SNAPSHOTTING;
    private @Nullable Errand errand;
    private long writtenBytes;
    private boolean isStartSaved;
    private int failuresInARow;
    private boolean madeProgress;
    private @Nullable JobStatus outcome;

    private enum Phase {
        SNAPSHOTTING,
        WRITING,
        COMMITTING,
        EXPORTING
    }

    /** One checkpoint: how the job stops after it, if it does, and who waits for it. */
    private record Round(@Nullable JobStatus stopsAs, List<Exports.Request> exports, boolean coversNewInput) {}

    /** Creates the coordinator. Unless the start positions are saved already, its first checkpoint is due at once. */
    Checkpointer(
            Execution execution,
            @Nullable CheckpointWriter writer,
            boolean isStartSaved,
            JobSpec spec,
            JobStats stats) {
        this.execution = execution;
        this.writer = writer;
        this.isStartSaved = isStartSaved;
        this.spec = spec;
        this.stats = stats;
        this.itemsReadAtStart = stats.itemsRead();
        this.dueMillis = nowMillis() + (isStartSaved ? intervalMillis() : 0);
    }

    /** Moves on if it can, and says whether it did. */
    boolean step(boolean suspend, Exports exports) throws IOException {
        if (round == null) {
            return begin(suspend, exports.open());
        }
        if (isWriting()) {
            return false;
        }
        return switch (phase) {
            case SNAPSHOTTING -> startWriting();
            case WRITING -> finishWriting(round);
            case COMMITTING -> finishCommitting(round);
            case EXPORTING -> {
                finishErrand();
                end(round);
                yield true;
            }
        };
    }

    private boolean begin(boolean suspend, List<Exports.Request> exports) {
        JobStatus stopsAs = execution.isFinished() ? JobStatus.COMPLETED : suspend ? JobStatus.SUSPENDED : null;
        if (!execution.takeCheckpointRequest() && stopsAs == null && exports.isEmpty() && pauseMillis() > 0) {
            return false;
        }
        begunMillis = nowMillis();
        round = new Round(stopsAs, exports, stats.itemsRead() > itemsReadAtStart);
        execution.startBarrier(new Barrier(++lastId, writer != null && writer.needsEverything(), stopsAs != null));
        return true;
    }

    private boolean startWriting() {
        List<EncodedTable> tables = execution.takeSnapshots();
        if (tables == null) {
            return false;
        }
        if (writer == null) {
            startCommitting();
        } else {
            phase = Phase.WRITING;
            errand = Errand.start(spec, execution.wakeSupervisor, () -> writtenBytes = writer.write(tables));
        }
        return true;
    }

    private boolean finishWriting(Round current) throws IOException {
        try {
            finishErrand();
        } catch (IOException e) {
            failed(current, e);
            return true;
        }
        report(writtenBytes, null, requireNonNull(writer).stateBytes());
        startCommitting();
        return true;
    }

    private void startCommitting() {
        isStartSaved = true;
        failuresInARow = 0;
        phase = Phase.COMMITTING;
        execution.startCommit(lastId);
    }

    private boolean finishCommitting(Round current) throws IOException {
        if (!execution.hasCommitted()) {
            return false;
        }
        if (current.stopsAs == JobStatus.COMPLETED && writer != null) {
            writer.complete();
        }
        madeProgress |= current.coversNewInput;
        if (current.exports.isEmpty()) {
            end(current);
        } else {
            CheckpointDirectory source = requireNonNull(spec.directory());
            phase = Phase.EXPORTING;
            errand = Errand.start(
                    spec, execution.wakeSupervisor, () -> current.exports.forEach(export -> export.serve(source)));
        }
        return true;
    }

    private void finishErrand() throws IOException {
        Errand ended = requireNonNull(errand);
        errand = null;
        ended.rethrow();
    }

    /** Whether an errand has begun whose result {@link #step} has not taken yet. */
    boolean awaitsErrand() {
        return errand != null;
    }

    /** Whether an errand may still touch the job's files. */
    boolean isWriting() {
        return errand != null && !errand.hasEnded();
    }

    /** Interrupts the I/O that is under way. */
    void abandon() {
        if (errand != null) {
            errand.abandon();
        }
    }

    private void report(long bytes, @Nullable String error, Map<String, Long> stateBytes) {
        long timeMillis = spec.host().scheduler.clock().millis();
        stats.checkpointEnded(
                new JobMetrics.Checkpoint(timeMillis, nowMillis() - begunMillis, bytes, error), stateBytes);
    }

    private void failed(Round current, IOException cause) throws IOException {
        report(0, cause.toString(), Map.of());
        current.exports.forEach(export -> export.fail(cause));
        String what = "Cannot write a checkpoint to "
                + requireNonNull(spec.directory()).path() + ": " + cause;
        boolean canGoOn = current.stopsAs == null && isStartSaved && ++failuresInARow < MAX_FAILURES_IN_A_ROW;
        if (!canGoOn && current.stopsAs != JobStatus.SUSPENDED) {
            throw new IOException(what, cause);
        }
        Log.warn(what + ". The last good checkpoint stands, and output since then waits for the next.");
        end(current);
    }

    private void end(Round current) {
        outcome = current.stopsAs;
        round = null;
        phase = Phase.SNAPSHOTTING;
        dueMillis = nowMillis() + intervalMillis();
    }

    /** The time until the next checkpoint is due. */
    long pauseMillis() {
        return writer == null || round != null ? Long.MAX_VALUE : dueMillis - nowMillis();
    }

    /** How the job stops, once its last checkpoint is over. */
    @Nullable
    JobStatus outcome() {
        return outcome;
    }

    /** Whether a checkpoint was committed that is further on than the one that the execution started from. */
    boolean hasMadeProgress() {
        return madeProgress;
    }

    private long nowMillis() {
        return spec.host().scheduler.uptimeMillis();
    }

    private long intervalMillis() {
        return spec.config().getCheckpointInterval().toMillis();
    }
}
