package dev.penstock.operator;

import java.time.InstantSource;

/**
 * A task's room to work in one step. It runs out when the step's budget is spent, which keeps threads shared and jobs
 * cancellable, or when an operator stops it because something downstream is full.
 */
public final class Flow {
    private final long overflowLimit;
    private int granted;
    private int remaining;
    private long overflow;
    private long wakeInMillis;
    private boolean checkpointRequested;
    private Doubt doubt = Doubt.NONE;

    /** Creates a flow with no room. */
    public Flow(long overflowLimit) {
        this.overflowLimit = overflowLimit;
    }

    /** Takes room for one item or other unit of work. If there is none, the caller must pause. */
    public boolean take() {
        if (remaining <= 0) {
            return false;
        }
        remaining--;
        return true;
    }

    /** Takes room for work that has been done in one piece, or what room there is. */
    public void take(int units) {
        remaining -= Math.min(units, Math.max(0, remaining));
    }

    /** Whether there is no room, so that operators may be paused. While there is room, none is. */
    public boolean isExhausted() {
        return remaining <= 0;
    }

    /** Ends the step. The caller must see to it that the task is woken when it can go on. */
    public void stop() {
        granted -= remaining;
        remaining = 0;
    }

    /** Asks for another step within this many milliseconds. The request lasts until the next step. */
    public void wakeIn(long millis) {
        wakeInMillis = Math.min(wakeInMillis, Math.max(0, millis));
    }

    /** As {@link #wakeIn}, for a time on a clock. {@code Long.MAX_VALUE} asks for nothing. */
    public void wakeAt(long millis, InstantSource clock) {
        if (millis != Long.MAX_VALUE) {
            long nowMillis = clock.millis();
            wakeIn(millis <= nowMillis ? 1 : millis - nowMillis);
        }
    }

    /** Asks for a checkpoint before its time. The request lasts until the next step. */
    public void requestCheckpoint() {
        checkpointRequested = true;
    }

    /**
     * Counts items that had to be accepted without room, or with a negative number, items that have moved on.
     *
     * @throws OverflowException if too many are held
     */
    public void hold(int items) {
        overflow += items;
        if (items > 0 && overflow > overflowLimit) {
            throw new OverflowException(overflowLimit);
        }
    }

    /** The timestamps that are in doubt among the items that have reached the task. */
    public Doubt doubt() {
        return doubt;
    }

    /** Adds to what is known of them, ahead of the items that it concerns. */
    public void hear(Doubt news) {
        doubt = doubt.and(news);
    }

    /** Begins a step. For the task. */
    public void refill(int budget) {
        granted = budget;
        remaining = budget;
        wakeInMillis = Long.MAX_VALUE;
        checkpointRequested = false;
    }

    /** The room taken in this step. For the task. */
    public int spent() {
        return granted - remaining;
    }

    /** The shortest {@link #wakeIn} of this step. For the task. */
    public long wakeInMillis() {
        return wakeInMillis;
    }

    /** Whether this step has called {@link #requestCheckpoint}. For the task. */
    public boolean isCheckpointRequested() {
        return checkpointRequested;
    }

    /**
     * Tries to end a step that has run for too long, from another thread. The write races with {@link #take} on purpose,
     * to keep that a plain decrement: at worst it is lost, and the caller tries again.
     */
    public void preempt() {
        remaining = 0;
    }

    /** A function emitted more at once than a task will hold. */
    public static final class OverflowException extends RuntimeException {
        /** Creates the error for a call that has left more than {@code limit} items waiting. */
        public OverflowException(long limit) {
            super("It emitted over " + limit + " items in one call while there was no room for them. Use flatMap, which"
                    + " pauses between items; in a processor, return when the outbox is full; or raise"
                    + " EngineConfig.setOverflowLimit.");
        }
    }
}
