package dev.penstock.operator;

/** An operator that acts on the outside world in step with checkpoints. A job without them has one, when it completes. */
public interface Committing {
    /** Called when the barrier has reached the task, before any {@link Stateful#snapshot}. */
    void prepare(Barrier barrier) throws Exception;

    /** Says that this checkpoint is durable. Earlier ones that failed are covered by it. */
    void commit(long checkpointId) throws Exception;
}
