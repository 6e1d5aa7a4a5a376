package dev.penstock.engine.state;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A key with its states and timers. The first state and the event-time timers lie in this object: most keys have no more. */
sealed class KeyState extends Timers permits WindowState {
    private static final Object[] NONE = {};

    private @Nullable Object first;
    private @Nullable Object[] others = NONE;

    @Nullable
    ProcessingTimers processingTimers;

    /** The processing-time timers, which are made if there are none. */
    final ProcessingTimers processingTimers() {
        processingTimers = processingTimers == null ? new ProcessingTimers(this) : processingTimers;
        return processingTimers;
    }

    final boolean hasProcessingTimers() {
        return processingTimers != null && processingTimers.hasTimers();
    }

    /** One more than the highest column that may hold something. */
    final int width() {
        return 1 + others.length;
    }

    /** A column's {@link Cell} or bare value; null if it is empty. */
    final @Nullable Object content(int column) {
        return column == 0 ? first : column < width() ? others[column - 1] : null;
    }

    final void setContent(int column, @Nullable Object content) {
        if (column == 0) {
            first = content;
        } else {
            others = column < width() ? others : Arrays.copyOf(others, column);
            others[column - 1] = content;
        }
    }

    final boolean isEmpty() {
        for (int column = 0; column < width(); column++) {
            if (content(column) != null) {
                return false;
            }
        }
        return !hasTimers() && !hasProcessingTimers();
    }
}
