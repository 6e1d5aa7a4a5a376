package dev.penstock.engine.state;

import dev.penstock.codec.Codec;
import dev.penstock.codec.Decoder;
import dev.penstock.codec.Encoder;
import dev.penstock.engine.table.KeyedTable;
import dev.penstock.engine.table.TableSnapshots;
import dev.penstock.plan.Operator;
import dev.penstock.plan.Receiver;
import dev.penstock.plan.StateReader;
import dev.penstock.plan.StateWriter;
import dev.penstock.plan.Traits;
import java.time.InstantSource;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the keys of one task share: the names of their states, the queues of their timers and sweeps, and the time. */
final class Store {
    private static final String KEYS = "keys";
    private static final String REACHED = "reached";

    final Receiver next;
    final InstantSource clock;
    final boolean bounded;
    final boolean keyed;
    final boolean timed;
    final Columns columns;
    final Alarms<Timers> eventTimers = new Alarms<>();
    final Alarms<Timers> processingTimers = new Alarms<>();
    final Alarms<KeyState> sweeps = new Alarms<>();

    long watermarkMillis = Operator.NO_TIME;

    /** The time, on the clock of TTLs, before which no callback will be. It trails the watermark while timers fire. */
    long reachedMillis = Operator.NO_TIME;

    /** Whether a timer was set that the watermark has reached already. */
    boolean hasOverdueTimer;

    Store(Columns columns, Traits input, boolean keyed, Receiver next, InstantSource clock) {
        this.columns = columns;
        this.bounded = input.bounded();
        this.timed = input.timed();
        this.keyed = keyed;
        this.next = next;
        this.clock = clock;
    }

    void reach(long millis) {
        reachedMillis = Math.max(reachedMillis, millis);
    }

    Timers eventTimersOf(KeyState state) {
        if (state.eventTimers == null) {
            state.eventTimers = new Timers(state, eventTimers);
        }
        return state.eventTimers;
    }

    Timers processingTimersOf(KeyState state) {
        if (state.processingTimers == null) {
            state.processingTimers = new Timers(state, processingTimers);
        }
        return state.processingTimers;
    }

    void clear(KeyState state, int column) {
        Object content = state.content(column);
        if (content != null) {
            state.setContent(column, null);
            sweeps.cancel(content instanceof Cell cell ? cell.sweep : null);
        }
    }

    /** Empties a state and takes it out of all queues. */
    void release(KeyState state) {
        for (int column = 0; column < state.width(); column++) {
            clear(state, column);
        }
        if (state.eventTimers != null) {
            state.eventTimers.clear();
        }
        if (state.processingTimers != null) {
            state.processingTimers.clear();
        }
    }

    /** Drops the expired elements of one cell, if one is due. Returns whose it was. */
    @Nullable
    KeyState sweepNext() {
        Alarm<KeyState> alarm = sweeps.due(reachedMillis);
        if (alarm == null) {
            return null;
        }
        KeyState state = alarm.owner();
        sweeps.cancel(alarm);
        for (int column = 0; column < state.width(); column++) {
            if (state.content(column) instanceof Cell cell && cell.sweep == alarm) {
                long nextMillis = cell.expire(reachedMillis);
                cell.sweep = nextMillis == Cell.NEVER ? null : sweeps.set(nextMillis, state);
                state.setContent(column, nextMillis == Cell.NEVER ? null : cell);
            }
        }
        return state;
    }

    /** Moves the states and timers of a later session into an earlier one. Of two values, the later one's stays. */
    void merge(KeyState into, KeyState later) {
        for (int column = 0; column < later.width(); column++) {
            Object content = later.content(column);
            if (content instanceof Cell cell) {
                content = merge(into, (Cell) into.content(column), cell);
            }
            if (content != null) {
                into.setContent(column, content);
                later.setContent(column, null);
            }
        }
        if (later.eventTimers != null) {
            eventTimersOf(into).absorb(later.eventTimers);
        }
        if (later.processingTimers != null) {
            processingTimersOf(into).absorb(later.processingTimers);
        }
    }

    private Cell merge(KeyState owner, @Nullable Cell earlier, Cell later) {
        Alarm<KeyState> sweep = later.sweep;
        sweeps.cancel(sweep);
        sweeps.cancel(earlier == null ? null : earlier.sweep);
        Cell merged = earlier == null ? later : earlier.merge(later);
        merged.sweep = sweep == null ? null : sweeps.set(sweep.time, owner);
        return merged;
    }

    void snapshot(KeyedTable table, StateWriter out, Codec<Object> rows) throws Exception {
        columns.snapshot(out);
        TableSnapshots.write(table, KEYS, out, rows);
        if (table.size() > 0) {
            out.unkeyed(REACHED).writeVarLong(reachedMillis);
        }
    }

    /** What had expired stays so if the wall clock is set back. Event time comes back with the watermark. */
    void restore(KeyedTable table, StateReader in, Codec<Object> rows) throws Exception {
        columns.restore(in);
        TableSnapshots.read(table, KEYS, in, rows);
        for (Decoder task : timed ? List.<Decoder>of() : in.unkeyed(REACHED)) {
            reach(task.readVarLong());
        }
    }

    /** Encodes a key's states and timers: the task, each state behind its index plus one, a zero, and the timers. */
    void write(KeyState state, Encoder out) {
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
        out.writeBoolean(!Timers.isEmpty(state.eventTimers));
        if (!Timers.isEmpty(state.eventTimers)) {
            eventTimersOf(state).write(out);
        }
        out.writeBoolean(!Timers.isEmpty(state.processingTimers));
        if (!Timers.isEmpty(state.processingTimers)) {
            processingTimersOf(state).write(out);
            out.writeVarLong(processingTimersOf(state).timestamp);
        }
    }

    /** Decodes into a new state. A later part of the checkpoint may replace it, so it joins no queue until {@link #adopt}. */
    void read(KeyState state, Decoder in) {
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
            eventTimersOf(state).read(in);
        }
        if (in.readBoolean()) {
            processingTimersOf(state).read(in);
            processingTimersOf(state).timestamp = in.readVarLong();
        }
    }

    /** Puts the timers and sweeps of a restored state in their queues. */
    void adopt(KeyState state) {
        for (int column = 0; column < state.width(); column++) {
            if (columns.expires(column) && state.content(column) instanceof Cell cell) {
                cell.sweep = sweeps.set(cell.expire(Operator.NO_TIME), state);
            }
        }
        if (state.eventTimers != null) {
            state.eventTimers.arm();
        }
        if (state.processingTimers != null) {
            state.processingTimers.arm();
        }
    }
}
