package dev.penstock.engine.op.process;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The states and timers of a key, or of a key in one window. The first state and the event-time timers lie in this object: most keys have no more. */
final class KeyState extends Timers {
    private static final Object[] NONE = {};

    private @Nullable Object first;
    private @Nullable Object[] others = NONE;

    @Nullable
    ProcessingTimers processingTimers;

    /** No cell is to be swept before this time. */
    long sweepMillis = Cell.NEVER;

    /** The processing-time timers, which are made if there are none. */
    ProcessingTimers processingTimers() {
        processingTimers = processingTimers == null ? new ProcessingTimers() : processingTimers;
        return processingTimers;
    }

    boolean hasProcessingTimers() {
        return processingTimers != null && processingTimers.hasTimers();
    }

    /** One more than the highest column that may hold something. */
    int width() {
        return 1 + others.length;
    }

    /** A column's {@link Cell} or bare value; null if it is empty. */
    @Nullable
    Object content(int column) {
        return column == 0 ? first : column < width() ? others[column - 1] : null;
    }

    void setContent(int column, @Nullable Object content) {
        if (column == 0) {
            first = content;
        } else {
            others = column < width() ? others : Arrays.copyOf(others, column);
            others[column - 1] = content;
        }
    }

    boolean isEmpty() {
        for (int column = 0; column < width(); column++) {
            if (content(column) != null) {
                return false;
            }
        }
        return !hasTimers() && !hasProcessingTimers();
    }

    /** Has the expired elements of one of the cells dropped at a time. */
    void sweepAt(long millis, Cell cell) {
        cell.sweepMillis = millis;
        sweepMillis = Math.min(sweepMillis, millis);
    }

    /** Drops what has expired by a time from the cells that are due for it. */
    void sweep(long reachedMillis) {
        sweepMillis = Cell.NEVER;
        for (int column = 0; column < width(); column++) {
            if (content(column) instanceof Cell cell && cell.sweepMillis != Cell.NEVER) {
                sweepAt(cell.sweepMillis <= reachedMillis ? cell.expire(reachedMillis) : cell.sweepMillis, cell);
                if (cell.sweepMillis == Cell.NEVER) {
                    setContent(column, null);
                }
            }
        }
    }

    /** Takes over the states and timers of a later session. Of two values, the later one's stays. */
    void absorb(KeyState later) {
        for (int column = 0; column < later.width(); column++) {
            Object content = later.content(column);
            if (content instanceof Cell cell) {
                Cell merged = content(column) instanceof Cell earlier ? earlier.merge(cell) : cell;
                sweepAt(cell.sweepMillis, merged);
                content = merged;
            }
            if (content != null) {
                setContent(column, content);
            }
        }
        absorbTimers(later);
        if (later.processingTimers != null) {
            ProcessingTimers timers = processingTimers();
            timers.absorbTimers(later.processingTimers);
            timers.timestamp = Math.max(timers.timestamp, later.processingTimers.timestamp);
        }
    }
}
