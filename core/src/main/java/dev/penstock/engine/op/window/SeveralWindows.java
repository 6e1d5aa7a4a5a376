package dev.penstock.engine.op.window;

import dev.penstock.engine.store.Deadline;
import dev.penstock.engine.store.RowFormat;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * The row of a key that has more than one open window, by their starts. One key can have thousands, so where their values have deadlines, the
 * windows are also kept in order of each deadline.
 */
@SuppressWarnings("EnumOrdinal") // Each window has an array of its times.
final class SeveralWindows extends TreeMap<Long, OpenWindow> {
    private final RowFormat values;
    private Map<Deadline, NavigableSet<OpenWindow>> byDeadline = Map.of();

    SeveralWindows(RowFormat values) {
        this.values = values;
    }

    void add(OpenWindow window) {
        put(window.start, window);
        window.filedMillis = null;
        refile(window);
    }

    void drop(OpenWindow window) {
        remove(window.start);
        for (Deadline deadline : values.deadlines()) {
            file(window, deadline, Deadline.NEVER);
        }
    }

    /** Takes note of the deadlines that a window's value has now. */
    void refile(OpenWindow window) {
        for (Deadline deadline : values.deadlines()) {
            file(window, deadline, values.dueMillis(window.value(), deadline));
        }
    }

    private void file(OpenWindow window, Deadline deadline, long millis) {
        long filedMillis = filedMillis(window, deadline);
        if (millis == filedMillis) {
            return;
        }
        byDeadline = byDeadline.isEmpty() ? new EnumMap<>(Deadline.class) : byDeadline;
        NavigableSet<OpenWindow> windows = byDeadline.computeIfAbsent(deadline, SeveralWindows::orderedBy);
        if (filedMillis != Deadline.NEVER) {
            windows.remove(window);
        }
        if (window.filedMillis == null) {
            window.filedMillis = new long[Deadline.values().length];
            Arrays.fill(window.filedMillis, Deadline.NEVER);
        }
        window.filedMillis[deadline.ordinal()] = millis;
        if (millis != Deadline.NEVER) {
            windows.add(window);
        }
    }

    /** A session's start can move, but never past that of another, so it is a safe way to break ties. */
    private static NavigableSet<OpenWindow> orderedBy(Deadline deadline) {
        return new TreeSet<>(Comparator.<OpenWindow>comparingLong(window -> filedMillis(window, deadline))
                .thenComparingLong(OpenWindow::start));
    }

    private static long filedMillis(OpenWindow window, Deadline deadline) {
        return window.filedMillis == null ? Deadline.NEVER : window.filedMillis[deadline.ordinal()];
    }

    /** The window that is due first. The windows of a key end in the order of their starts. */
    @Nullable
    OpenWindow first(Deadline deadline) {
        if (deadline == Deadline.WINDOW_END) {
            return firstEntry().getValue();
        }
        NavigableSet<OpenWindow> windows = byDeadline.get(deadline);
        return windows == null || windows.isEmpty() ? null : windows.first();
    }
}
