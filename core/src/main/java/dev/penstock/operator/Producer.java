package dev.penstock.operator;

/** An operator at the head of a task that has no inputs. Its watermarks come from {@link #outputWatermark}. */
public interface Producer extends Operator {
    /** Emits items while {@link Flow#take} allows. Returns false if there is nothing to do until the task is woken. */
    boolean produce() throws Exception;

    /** Whether everything has been produced. */
    boolean isFinished();

    /** Whether time should go on downstream without waiting for this task. */
    default boolean isIdle() {
        return false;
    }

    /** Whether a snapshot can be taken now. If not, the task produces more first. */
    default boolean canSnapshot() {
        return true;
    }
}
