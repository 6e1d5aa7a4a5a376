package dev.penstock.engine.window;

import static java.util.Objects.requireNonNull;

import dev.penstock.codec.Codec;
import dev.penstock.codec.Decoder;
import dev.penstock.codec.Encoder;
import dev.penstock.engine.alarm.Alarms;
import dev.penstock.engine.table.KeyedTable;
import dev.penstock.window.Window;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The open windows of a task's keys, where each key has windows of its own. A key's row holds its one window, or a tree of them
 * by start. A session that grows keeps its alarm, which is set again when it comes up too soon.
 */
public final class OpenWindows {
    private final KeyedTable table;
    private final Alarms<OpenWindow> closings;
    private final long gapMillis;

    /** Count windows are closed by their last item or the end of input, and their rows outlast them. */
    private final boolean counted;

    /** Creates the windows, with an empty table. */
    public OpenWindows(Window window) {
        this.counted = window instanceof Window.Count;
        this.gapMillis = window instanceof Window.Session session ? session.gapMillis() : 0;
        this.table = new KeyedTable(counted ? ItemCounts.WIDTH : 0, true);
        this.closings = new Alarms<>(table);
    }

    /** The table whose slots the other methods take. */
    public KeyedTable table() {
        return table;
    }

    /** The windows of a row, oldest first. */
    public Collection<OpenWindow> in(int slot) {
        return windowsOf(table.value(slot));
    }

    @SuppressWarnings("unchecked")
    private static Collection<OpenWindow> windowsOf(@Nullable Object row) {
        return row == null
                ? List.of()
                : row instanceof OpenWindow only ? List.of(only) : ((Map<Long, OpenWindow>) row).values();
    }

    /** The window of a row that has this start, if any. */
    public @Nullable OpenWindow startingAt(int slot, long start) {
        if (table.value(slot) instanceof OpenWindow only) {
            return only.start == start ? only : null;
        }
        return table.value(slot) == null ? null : tree(slot).get(start);
    }

    /** Opens a window. */
    public OpenWindow open(int slot, long start, long end, Object value) {
        OpenWindow window = new OpenWindow(start, end, value);
        table.setValue(slot, with(table.value(slot), window));
        schedule(slot, window);
        return window;
    }

    @SuppressWarnings("unchecked")
    private static Object with(@Nullable Object row, OpenWindow window) {
        if (row == null) {
            return window;
        }
        Map<Long, OpenWindow> tree = row instanceof OpenWindow ? new TreeMap<>() : (Map<Long, OpenWindow>) row;
        if (row instanceof OpenWindow only) {
            tree.put(only.start, only);
        }
        tree.put(window.start, window);
        return tree;
    }

    private void schedule(int slot, OpenWindow window) {
        window.set(table, slot);
        closings.set(window, counted ? Long.MAX_VALUE : window.end);
    }

    /** Opens the session of an event that joins none. */
    public OpenWindow openSession(int slot, long timestamp, Object value) {
        return open(slot, timestamp, timestamp + gapMillis, value);
    }

    /** The first session of a row that an event would join, if any. */
    public @Nullable OpenWindow sessionFor(int slot, long timestamp) {
        if (table.value(slot) instanceof OpenWindow only) {
            return joins(only, timestamp) ? only : null;
        }
        return table.value(slot) == null ? null : sessionAmong(tree(slot), timestamp);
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
        return table.value(slot) == session ? null : extendAmong(slot, session, formerStart);
    }

    private @Nullable Object extendAmong(int slot, OpenWindow session, long formerStart) {
        NavigableMap<Long, OpenWindow> tree = tree(slot);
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

    /** The window that ends first, if it ends by a time. It stays open until {@link #close}. */
    public @Nullable OpenWindow nextDue(long limitMillis) {
        OpenWindow window = closings.due(limitMillis);
        while (window != null && window.alarmMillis() < window.end) {
            closings.set(window, window.end);
            window = closings.due(limitMillis);
        }
        return window;
    }

    /** The oldest count window of a row, which the end of input cuts short behind the last of its key's items. */
    public OpenWindow cutShort(int slot) {
        OpenWindow window = in(slot).iterator().next();
        window.end = ItemCounts.items(table, slot);
        return window;
    }

    /** Removes a window from its row, which may go with it, and returns its value. */
    public Object close(int slot, OpenWindow window) {
        closings.cancel(window);
        table.markChanged(slot);
        if (table.value(slot) != window) {
            NavigableMap<Long, OpenWindow> tree = tree(slot);
            tree.remove(window.start);
            if (tree.size() == 1) {
                table.setValue(slot, tree.firstEntry().getValue());
            }
        } else if (counted) {
            table.setValue(slot, null);
        } else {
            table.remove(slot);
        }
        Object value = window.value();
        window.value = null;
        return value;
    }

    @SuppressWarnings("unchecked")
    private NavigableMap<Long, OpenWindow> tree(int slot) {
        return (NavigableMap<Long, OpenWindow>) requireNonNull(table.value(slot));
    }

    /** The codec of the table's rows, given one for the windows' values. After reading, call {@link #adopt} for each row. */
    public static Codec<Object> rowCodec(Codec<Object> values) {
        return new RowCodec(values);
    }

    /** Gives the windows of a restored row their key and their alarms. */
    public void adopt(int slot) {
        for (OpenWindow window : in(slot)) {
            schedule(slot, window);
        }
    }

    private record RowCodec(Codec<Object> values) implements Codec<Object> {
        @Override
        public void write(Object row, Encoder out) throws Exception {
            Collection<OpenWindow> windows = windowsOf(row);
            out.writeVarLong(windows.size());
            for (OpenWindow window : windows) {
                out.writeVarLong(window.start);
                out.writeVarLong(window.end - window.start);
                values.write(window.value(), out);
            }
        }

        @Override
        public Object read(Decoder in) throws Exception {
            Object row = null;
            for (long left = in.readVarLong(); left > 0; left--) {
                long start = in.readVarLong();
                row = with(row, new OpenWindow(start, start + in.readVarLong(), values.read(in)));
            }
            return requireNonNull(row);
        }
    }
}
