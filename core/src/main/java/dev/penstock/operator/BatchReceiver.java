package dev.penstock.operator;

/** An operator at the head of a task that is fed by exchanges. */
public interface BatchReceiver extends Operator {
    /**
     * Takes items from the batch's position on, while {@link Flow#take} allows. It is offered the rest again. To leave
     * items for another reason, call {@link Flow#stop} and arrange to be woken.
     */
    void consume(int ordinal, Batch batch) throws Exception;

    /** Whether to offer batches of this input now. While it is refused, its senders and its barriers wait. */
    default boolean accepts(int ordinal) {
        return true;
    }

    /** Says that a barrier has come on some channel. It cannot pass until every input is accepted up to it. */
    default void barrierArrived() {}

    /** Says how far time has come on one of several inputs. It must not emit; {@link #watermark} has the least of them. */
    default void inputWatermark(int ordinal, long watermarkMillis) {}

    /** Says that one input has ended. Like {@link #end}, it is said again after a restore. */
    default void endInput(int ordinal) throws Exception {}
}
