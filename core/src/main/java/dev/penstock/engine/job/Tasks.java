package dev.penstock.engine.job;

import dev.penstock.operator.Barrier;

/** The tasks of one execution on one or more members, as their supervisor commands them. They answer to a listener. */
public interface Tasks {
    /** Lets the tasks run. */
    void start();

    /** Starts a barrier at the tasks that have no inputs. */
    void requestBarrier(Barrier barrier);

    /** Says that a checkpoint is durable. */
    void requestCommit(long checkpointId);

    /** Stops the tasks. Each reports when it has closed. */
    void stop();
}
