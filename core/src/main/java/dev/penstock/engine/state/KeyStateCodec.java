package dev.penstock.engine.state;

import dev.penstock.codec.Codec;
import dev.penstock.codec.Decoder;
import dev.penstock.codec.Encoder;
import dev.penstock.engine.window.OpenWindows;

/**
 * Stores a key's states and timers: the task, each state behind its index plus one, a zero, and the timers. A later part of
 * the checkpoint may replace a state that was read, so that has no key and joins no queue until {@link Store#adopt}.
 */
record KeyStateCodec(Columns columns, boolean windowed) implements Codec<Object> {
    /** The codec of a table's rows. */
    static Codec<Object> ofRows(Columns columns, boolean windowed) {
        KeyStateCodec states = new KeyStateCodec(columns, windowed);
        return windowed ? OpenWindows.rowCodec(states) : states;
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
        KeyState state = windowed ? new WindowState() : new KeyState();
        int task = (int) in.readVarLong();
        for (int number; (number = (int) in.readVarLong()) != 0; ) {
            Column column = columns.former(task, number - 1);
            Cell cell = column.isBare() ? null : column.newCell();
            state.setContent(column.index, cell == null ? in.read(Object.class) : cell);
            if (cell != null) {
                cell.read(in);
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
