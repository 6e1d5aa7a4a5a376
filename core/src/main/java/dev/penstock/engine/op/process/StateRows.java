package dev.penstock.engine.op.process;

import dev.penstock.codec.Decoder;
import dev.penstock.codec.Encoder;
import dev.penstock.engine.op.window.Grid;
import dev.penstock.engine.store.Deadline;
import dev.penstock.engine.store.RowFormat;
import dev.penstock.engine.store.Spans;
import dev.penstock.engine.table.Lookahead;
import dev.penstock.operator.Operator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Rows that are a {@link KeyState}. One is stored as its task, each state behind its index plus one, a zero, and the timers.
 */
record StateRows(Columns columns) implements RowFormat {
    /** The name of the checkpoint's table. */
    static final String TABLE = "keys";

    private static final List<Deadline> DEADLINES =
            List.of(Deadline.EVENT_TIMER, Deadline.PROCESSING_TIMER, Deadline.EXPIRY);

    /** An empty store of these rows for each window of a grid. */
    Spans inWindowsOf(Grid grid) {
        return new Spans(this, grid::end);
    }

    @Override
    public List<Deadline> deadlines() {
        return DEADLINES;
    }

    @Override
    public long dueMillis(Object row, Deadline deadline) {
        KeyState state = (KeyState) row;
        if (deadline == Deadline.PROCESSING_TIMER) {
            return state.processingTimers == null ? Deadline.NEVER : state.processingTimers.firstDueMillis();
        }
        return deadline == Deadline.EVENT_TIMER ? state.firstDueMillis() : state.sweepMillis;
    }

    @Override
    public long touch(Lookahead rows, int count) {
        long touched = 0;
        for (int i = 0; i < count; i++) {
            touched += firstStateOf(rows.value(i)) == this ? 1 : 0;
        }
        int cells = 0;
        for (int i = 0; i < count; i++) {
            cells += firstStateOf(rows.value(i)) instanceof Cell ? 1 : 0;
        }
        for (int i = 0; cells != 0 && i < count; i++) {
            touched += firstStateOf(rows.value(i)) instanceof Cell cell ? cell.touch() : 0;
        }
        return touched;
    }

    private static @Nullable Object firstStateOf(@Nullable Object row) {
        return row instanceof KeyState state ? state.content(0) : null;
    }

    @Override
    public void write(Object value, Encoder out) {
        KeyState state = (KeyState) value;
        out.writeVarLong(columns.task);
        for (int column = 0; column < state.width(); column++) {
            Object content = state.content(column);
            if (content != null) {
                out.writeVarLong(column + 1L);
                if (content instanceof Cell cell) {
                    cell.write(out);
                } else {
                    out.writeObject(content);
                }
            }
        }
        out.writeVarLong(0);
        out.writeBoolean(state.hasTimers());
        if (state.hasTimers()) {
            state.writeTimers(out);
        }
        out.writeBoolean(state.hasProcessingTimers());
        if (state.hasProcessingTimers()) {
            state.processingTimers().writeTimers(out);
            out.writeVarLong(state.processingTimers().timestamp);
        }
    }

    @Override
    public Object read(Decoder in) {
        KeyState state = new KeyState();
        int task = (int) in.readVarLong();
        for (int number; (number = (int) in.readVarLong()) != 0; ) {
            Column column = columns.former(task, number - 1);
            Cell cell = column.isBare() ? null : column.newCell();
            state.setContent(column.index, cell == null ? in.read(Object.class) : cell);
            if (cell != null) {
                cell.read(in);
                if (cell instanceof Entries entries && in.checksKeyTypes()) {
                    column.noteSaved(entries);
                }
                state.sweepAt(column.spec.ttlMillis() > 0 ? cell.expire(Operator.NO_TIME) : Cell.NEVER, cell);
            }
        }
        if (in.readBoolean()) {
            state.readTimers(in);
        }
        if (in.readBoolean()) {
            state.processingTimers().readTimers(in);
            state.processingTimers().timestamp = in.readVarLong();
        }
        return state;
    }
}
