package dev.penstock.cluster.run;

import dev.penstock.engine.checkpoint.Section;
import dev.penstock.engine.job.JobShare;
import dev.penstock.engine.job.Launch;
import dev.penstock.engine.task.StageFailure;
import dev.penstock.job.JobMetrics;
import dev.penstock.operator.Barrier;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the member that supervises a job and the others tell each other. */
sealed interface Message {
    /** To the others: make and start your tasks. */
    record Start(Launch launch) implements Message {}

    /** To the others: start a barrier. */
    record Checkpoint(Barrier barrier) implements Message {}

    /** To the others: this checkpoint is durable. */
    record Commit(long checkpointId) implements Message {}

    /** To the supervisor: all of a member's tasks have passed the barrier, and their tables are written. */
    record Snapshotted(int tasks, List<Stored> tables) implements Message {}

    /** Where a member has written a table; nowhere if it is empty. */
    record Stored(
            String stage,
            String table,
            int task,
            boolean whole,
            @Nullable Section section) {}

    /** To the supervisor: a task has failed, with this serialized {@link StageFailure}. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Failed(byte[] failure) implements Message {}

    /** To the supervisor: a member's figures so far. */
    record Figures(int member, JobMetrics metrics) implements Message {}

    /** From each to all others: how far its sources have come. */
    record Progress(JobShare.Pace pace) implements Message {}

    /** The messages that carry nothing. */
    enum Signal implements Message {
        /** To the others: stop your tasks. */
        STOP,

        /** To the supervisor, for one task. */
        OPENED,
        /** To the supervisor, for one task. */
        COMMITTED,
        /** To the supervisor, for one task. */
        FINISHED,
        /** To the supervisor, for one task. */
        AWAITS_CHECKPOINT,
        /** To the supervisor, for one task. */
        CLOSED
    }
}
