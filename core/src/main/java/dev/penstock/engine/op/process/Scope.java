package dev.penstock.engine.op.process;

import dev.penstock.engine.table.Key;
import dev.penstock.operator.Operator;
import dev.penstock.operator.Receiver;
import dev.penstock.operator.Traits;
import java.time.InstantSource;

/** What a processor's callbacks see of their task: the names of its states, its time, and the key and window of the moment. */
final class Scope {
    final Receiver next;
    final InstantSource clock;
    final boolean bounded;
    final boolean timed;
    final boolean keyed;
    final boolean windowed;
    final Columns columns;

    /** The key of the current callback. */
    final Key key = new Key();

    long windowStart;
    long windowEnd;
    long watermarkMillis = Operator.NO_TIME;

    /** The time, on the clock of TTLs, before which no callback will be. It trails the watermark while timers fire. */
    long reachedMillis = Operator.NO_TIME;

    /** Callbacks from this time on may have a wrong timestamp, and so must not find state expired by it. */
    long doubtedMillis = Long.MAX_VALUE;

    /** Whether the last call of {@code process} may have changed its state. */
    boolean changed;

    /** Whether that call may have made its state due sooner, by a timer or a first element with a TTL. */
    boolean hasNewDeadline;

    /** Whether a timer was set that the watermark has reached already. */
    boolean hasOverdueTimer;

    Scope(ProcessStep step, Columns columns, Traits input, Receiver next, InstantSource clock) {
        this.columns = columns;
        this.bounded = input.bounded();
        this.timed = input.timed();
        this.keyed = step.keyed();
        this.windowed = step.window() != null;
        this.next = next;
        this.clock = clock;
    }

    void reach(long millis) {
        reachedMillis = Math.max(reachedMillis, millis);
    }

    void enterWindow(long start, long end) {
        windowStart = start;
        windowEnd = end;
    }
}
