package dev.penstock.engine.exchange;

import dev.penstock.operator.Barrier;
import org.jspecify.annotations.Nullable;

/** Where a task's work comes from: its channels or its source. The task asks only while none of its operators is paused. */
public interface Intake {
    /** Gives the head of the chain something to do. Returns false if there is nothing until the task is woken. */
    boolean feed() throws Exception;

    /** How far time has come at the head of the chain. */
    long watermarkMillis();

    /** Whether time should go on downstream without this task. */
    boolean isIdle();

    /** Whether all items have been fed. */
    boolean isEnded();

    /** The barrier that everything fed so far lies before, if one has arrived. Nothing may be fed until it is passed. */
    @Nullable
    Barrier barrier();

    /** Says that the barrier has been handled. */
    void passBarrier();
}
