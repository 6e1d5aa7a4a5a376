package dev.penstock.engine.op.source;

import dev.penstock.io.Split;
import dev.penstock.io.SplitReader;
import dev.penstock.operator.Operator;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A split that a task has yet to finish, with how far its event time has come. */
final class OpenSplit {
    final Split split;

    /** The latest timestamp that each of the task's clocks has seen in this split. */
    final long[] latestMillis;

    /** Null until the split's first turn, and while it is parked. */
    @Nullable
    SplitReader<?> reader;

    @Nullable
    ReadLoop readLoop;

    /** Since when the reader has had nothing, by the wall clock; {@link Operator#NO_TIME} while it has a backlog. */
    long caughtUpSinceMillis = Operator.NO_TIME;

    /** Whether the last empty poll came an idle timeout or more after the first. */
    boolean overdue;

    boolean idle;

    final SplitAlignment lead = new SplitAlignment();

    /** How much of its size has been counted as read. */
    long sizeDone;

    long itemsRead;

    private long itemsReadAtOpening;

    /** Where the next reader starts. */
    private Object startPosition;

    OpenSplit(Split split, int clocks) {
        this.split = split;
        this.startPosition = split.position();
        this.latestMillis = new long[clocks];
        Arrays.fill(latestMillis, Operator.NO_TIME);
    }

    Object position() throws Exception {
        return reader == null ? startPosition : reader.position();
    }

    /** The latest timestamp that any clock has seen in this split. */
    long timeMillis() {
        long millis = Operator.NO_TIME;
        for (long latest : latestMillis) {
            millis = Math.max(millis, latest);
        }
        return millis;
    }

    /**
     * Whether its reader can be closed for a while. A compressed file is opened by passing all that was read of it, so
     * each reader must add a share to that, which keeps the total work linear.
     */
    boolean canPark() {
        return reader == null
                || (reader.hasPosition()
                        && !reader.needsCommits()
                        && itemsRead - itemsReadAtOpening >= itemsReadAtOpening / 4);
    }

    /** Closes its reader, and keeps the position for the next. */
    void park() throws Exception {
        startPosition = position();
        itemsReadAtOpening = itemsRead;
        SplitReader<?> closing = reader;
        reader = null;
        readLoop = null;
        if (closing != null) {
            closing.close();
        }
    }
}
