package dev.penstock.engine.task;

import dev.penstock.engine.checkpoint.EncodedTable;
import java.util.List;

/** Hears from the tasks of one execution, on their threads. */
public interface TaskListener {
    /** A task has restored its state and opened its operators. */
    default void opened() {}

    /** A task has passed the current barrier, with this state. */
    void snapshotted(List<EncodedTable> tables);

    /** A task has committed the output of the last checkpoint. */
    void committed();

    /** A task needs another checkpoint, to finish or to be rid of a backlog. A host that can should start one without delay. */
    default void awaitsCheckpoint() {}

    /** A task has emitted all that it will. It lives on, to take barriers and to commit. */
    void finished();

    /** A task has failed, and does nothing more. */
    void failed(StageFailure failure);

    /** A task was stopped and has released its resources. */
    void closed();
}
