package dev.penstock.io;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A writer whose output becomes visible in two steps: it is prepared for a checkpoint, and committed once that checkpoint
 * is durable. {@link #close} may drop what was never prepared, and must keep the rest if the job takes checkpoints.
 */
public interface TransactionalWriter<T> extends SinkWriter<T> {
    /**
     * Makes the output so far durable but not visible.
     *
     * @param ended whether this writer's input has ended
     * @param stopping whether the job stops after this checkpoint, to be resumed later or because it is complete
     * @return an immutable value, which a codec can write, that lets any writer commit the output; null if there is none
     */
    @Nullable
    Object prepare(boolean ended, boolean stopping) throws Exception;

    /** Whether so much output waits to be prepared that the next checkpoint should come before its time. Asked often. */
    default boolean wantsCheckpoint() {
        return false;
    }

    /** Makes prepared output visible, durably. Calls come in the order prepared, and may be repeated after a crash. */
    void commit(Object prepared) throws Exception;

    /**
     * Commits what the writers of earlier executions prepared for the restored checkpoint, and discards whatever else they
     * left. Called on writer 0 at the start of every execution, with an empty list for a new job. Other writers may be
     * writing meanwhile, but none commits before this returns.
     */
    default void recover(List<Object> prepared) throws Exception {
        for (Object output : prepared) {
            commit(output);
        }
    }

    /**
     * Discards what {@link #recover} had to leave. An empty list there may mean that a submission has dropped this sink's
     * state, which comes back if the job fails before its first checkpoint. Called on writer 0 once that is durable.
     */
    default void discardLeftovers() throws Exception {}
}
