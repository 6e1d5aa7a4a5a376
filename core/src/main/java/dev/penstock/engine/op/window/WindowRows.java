package dev.penstock.engine.op.window;

import static java.util.Objects.requireNonNull;

import dev.penstock.codec.Decoder;
import dev.penstock.codec.Encoder;
import dev.penstock.engine.store.Deadline;
import dev.penstock.engine.store.RowFormat;
import dev.penstock.engine.table.Lookahead;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Rows that hold the open windows of a key: one {@link OpenWindow}, or {@link SeveralWindows}. A row is stored as the number of
 * its windows, and for each its start, its length and its value.
 *
 * @param values the format of each window's value
 * @param counted whether they are count windows. Time does not end those, and their rows also hold {@link ItemCounts}.
 */
public record WindowRows(RowFormat values, boolean counted) implements RowFormat {
    /** The windows of a row, oldest first. */
    public static Collection<OpenWindow> windowsOf(@Nullable Object row) {
        if (row instanceof SeveralWindows several) {
            return several.values();
        }
        return row == null ? List.of() : List.of((OpenWindow) row);
    }

    /** The window of a row that is due first, if any is. */
    static @Nullable OpenWindow first(Object row, Deadline deadline) {
        return row instanceof OpenWindow only ? only : ((SeveralWindows) row).first(deadline);
    }

    /** A row with one more window. */
    Object with(@Nullable Object row, OpenWindow window) {
        if (row == null) {
            return window;
        }
        SeveralWindows several = row instanceof SeveralWindows already ? already : new SeveralWindows(values);
        if (row instanceof OpenWindow only) {
            several.add(only);
        }
        several.add(window);
        return several;
    }

    @Override
    public int width() {
        return counted ? ItemCounts.WIDTH : 0;
    }

    @Override
    public List<Deadline> deadlines() {
        return Stream.concat(Stream.of(Deadline.WINDOW_END), values.deadlines().stream())
                .toList();
    }

    @Override
    public long dueMillis(Object row, Deadline deadline) {
        OpenWindow window = first(row, deadline);
        if (window == null) {
            return Deadline.NEVER;
        } else if (deadline == Deadline.WINDOW_END) {
            return counted ? Deadline.END_OF_INPUT : window.end;
        }
        return values.dueMillis(window.value(), deadline);
    }

    @Override
    public long touch(Lookahead rows, int count) {
        long touched = 0;
        for (int i = 0; i < count; i++) {
            if (rows.value(i) instanceof OpenWindow window) {
                touched += window.end + (window.value instanceof OpenWindow ? 1 : 0);
            }
        }
        return touched;
    }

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
