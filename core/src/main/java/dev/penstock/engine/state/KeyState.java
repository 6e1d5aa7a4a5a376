package dev.penstock.engine.state;

import dev.penstock.engine.table.Key;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A key with its states and timers. The first state lies in this object, since most stages have no other. */
sealed class KeyState extends Key permits WindowState {
    private static final Object[] NONE = {};

    private @Nullable Object first;
    private @Nullable Object[] others = NONE;

    @Nullable
    Timers eventTimers;

    @Nullable
    Timers processingTimers;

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
        return Timers.isEmpty(eventTimers) && Timers.isEmpty(processingTimers);
    }
}
