package dev.penstock.engine.op.window;

import static java.util.Objects.requireNonNull;

import dev.penstock.engine.store.Deadline;
import dev.penstock.engine.store.KeyedStore;
import dev.penstock.engine.store.RowFormat;
import dev.penstock.window.Window;
import java.util.Collection;
import java.util.Map;
import java.util.NavigableMap;
import org.jspecify.annotations.Nullable;

/**
 * The open windows of a task's keys, where each key has windows of its own: sessions, and count windows. It decides which window
 * an event belongs to, for {@code aggregate} and {@code process} alike. Its methods take the slots of its {@link #store}.
 */
public final class OpenWindows {
    private final WindowRows rows;
    private final KeyedStore store;
    private final long gapMillis;

    /** Creates no windows yet, given the format of what each will hold. */
    public OpenWindows(Window window, RowFormat values) {
        this.rows = new WindowRows(values, window instanceof Window.Count);
        this.store = new KeyedStore(rows);
        this.gapMillis = window instanceof Window.Session session ? session.gapMillis() : 0;
    }

    /** The store, in which a row is due at {@link Deadline#WINDOW_END} when its first window ends. */
    public KeyedStore store() {
        return store;
    }

    /** The windows of a row, oldest first. */
    public Collection<OpenWindow> in(int slot) {
        return WindowRows.windowsOf(store.value(slot));
    }

    /** The window of a row that {@link KeyedStore#nextDue} has given. */
    public OpenWindow due(int slot, Deadline deadline) {
        return requireNonNull(WindowRows.first(requireNonNull(store.value(slot)), deadline));
    }

    /** Opens a window. */
    public OpenWindow open(int slot, long start, long end, Object value) {
        OpenWindow window = new OpenWindow(start, end, value);
        store.setValue(slot, rows.with(store.value(slot), window));
        store.update(slot);
        return window;
    }

    /** Says that a window or its value has changed. */
    public void update(int slot, OpenWindow window) {
        if (store.value(slot) instanceof SeveralWindows several) {
            several.refile(window);
        }
        store.update(slot);
    }

    /** Whether an event is too late for sessions. One behind the watermark could extend a session that has been closed. */
    public static boolean isLateForSessions(long timestamp, long watermarkMillis) {
        return timestamp < watermarkMillis;
    }

    /** Opens the session of an event that joins none. */
    public OpenWindow openSession(int slot, long timestamp, Object value) {
        return open(slot, timestamp, timestamp + gapMillis, value);
    }

    /** The first session of a row that an event would join, if any. */
    public @Nullable OpenWindow sessionFor(int slot, long timestamp) {
        if (store.value(slot) instanceof OpenWindow only) {
            return joins(only, timestamp) ? only : null;
        }
        return store.value(slot) == null ? null : sessionAmong(several(slot), timestamp);
    }

    private @Nullable OpenWindow sessionAmong(NavigableMap<Long, OpenWindow> tree, long timestamp) {
        Map.Entry<Long, OpenWindow> before = tree.floorEntry(timestamp);
        Map.Entry<Long, OpenWindow> found =
                before != null && joins(before.getValue(), timestamp) ? before : tree.higherEntry(timestamp);
        return found != null && joins(found.getValue(), timestamp) ? found.getValue() : null;
    }

    private boolean joins(OpenWindow session, long timestamp) {
        return timestamp < session.end && session.start < timestamp + gapMillis;
    }

    /**
     * Extends the session that {@link #sessionFor} gave. If that swallows the next one, it returns the next one's value, for
     * the caller to merge.
     */
    public @Nullable Object extend(int slot, OpenWindow session, long timestamp) {
        long formerStart = session.start;
        session.start = Math.min(formerStart, timestamp);
        session.end = Math.max(session.end, timestamp + gapMillis);
        return store.value(slot) == session ? null : extendAmong(slot, session, formerStart);
    }

    private @Nullable Object extendAmong(int slot, OpenWindow session, long formerStart) {
        NavigableMap<Long, OpenWindow> tree = several(slot);
        if (session.start != formerStart) {
            tree.put(session.start, tree.remove(formerStart));
        }
        Map.Entry<Long, OpenWindow> next = tree.higherEntry(session.start);
        if (next == null || next.getKey() >= session.end) {
            return null;
        }
        session.end = next.getValue().end;
        return close(slot, next.getValue());
    }

    /** Ends a count window behind the last of its key's items, as the end of input does. */
    public void cutShort(int slot, OpenWindow window) {
        window.end = ItemCounts.items(store, slot);
    }

    /** Removes a window from its row, and returns its value. The row goes with its last window, unless it counts items. */
    public Object close(int slot, OpenWindow window) {
        if (store.value(slot) instanceof SeveralWindows several) {
            several.drop(window);
            if (several.size() == 1) {
                store.setValue(slot, several.firstEntry().getValue());
            }
            store.updateNoSooner(slot);
        } else if (rows.counted()) {
            store.setValue(slot, null);
            store.update(slot);
        } else {
            store.remove(slot);
        }
        Object value = window.value();
        window.value = null;
        return value;
    }

    private SeveralWindows several(int slot) {
        return (SeveralWindows) requireNonNull(store.value(slot));
    }
}
