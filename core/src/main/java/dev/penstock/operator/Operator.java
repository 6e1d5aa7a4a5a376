package dev.penstock.operator;

import org.jspecify.annotations.Nullable;

/**
 * The running form of a step in one task, called by that task alone. It takes items as a {@link Receiver}, as a
 * {@link BatchReceiver} or, at the head of a source task, makes them as a {@link Producer}, and pushes its results to the
 * receivers of its {@link OperatorContext}.
 *
 * <p>An operator whose output has no bound asks {@link Flow#take} before each item. When that fails it keeps a cursor and
 * returns, and goes on in {@link #resume}. The task resumes its operators tail first, and gives the head of its chain no
 * item, watermark, end or snapshot until all have finished with room to spare. So cursors are never checkpointed.
 */
public interface Operator {
    /** The timestamp of an item that has none, and the watermark before any is known. */
    long NO_TIME = Long.MIN_VALUE;

    /** The timestamp that marks an early window result through stateless steps and exchanges. */
    long EARLY = Long.MIN_VALUE + 1;

    /** What checkpoints save of this operator, or null for nothing. A keyed operator names its stores here. */
    default @Nullable Stateful state() {
        return this instanceof Stateful itself ? itself : null;
    }

    /** Acquires resources. Follows {@link Stateful#restore}, and may emit. */
    default void open() throws Exception {}

    /** Called at the start of each step, if those downstream left room: goes on with paused output and work that is due. */
    default void resume() throws Exception {}

    /** Says that event time has reached {@code watermarkMillis}: events before it are late. Calls ascend. */
    default void watermark(long watermarkMillis) throws Exception {}

    /** How far time has come downstream, given the last watermark that this operator got. Lower values are ignored. */
    default long outputWatermark(long inputWatermarkMillis) {
        return inputWatermarkMillis;
    }

    /** Says that a checkpoint's barrier comes next. What the operator emits now, pausing as usual, is in that checkpoint. */
    default void beforeBarrier() throws Exception {}

    /** Says that all input has ended. It is said again after a restore, so what it emits must leave the state. */
    default void end() throws Exception {}

    /** Whether output is still to come for past input, although the operator is not paused. Barriers and ends wait for it. */
    default boolean owesOutput() {
        return false;
    }

    /** Whether, after its end, it may still emit in a {@link Committing#commit}. Ends wait for that, but barriers do not. */
    default boolean awaitsCommit() {
        return false;
    }

    /** Called at the end of each step: the place for {@link Flow#wakeIn}. It must not emit, except to report a failure. */
    default void afterStep(boolean inputPaused) throws Exception {}

    /** Releases resources. Called once, however the task ends, even if {@link #open} failed or was never reached. */
    default void close() throws Exception {}
}
