package dev.penstock.engine.state;

import static java.util.Objects.requireNonNull;

import dev.penstock.codec.Decoder;
import dev.penstock.engine.alarm.Alarms;
import dev.penstock.engine.table.KeyedTable;
import dev.penstock.engine.table.TableSnapshots;
import dev.penstock.engine.window.OpenWindows;
import dev.penstock.plan.Operator;
import dev.penstock.plan.Receiver;
import dev.penstock.plan.StateReader;
import dev.penstock.plan.StateWriter;
import dev.penstock.plan.Traits;
import dev.penstock.plan.step.ProcessStep;
import java.time.InstantSource;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the keys of one task share: their table, the names of their states, the queues of timers and sweeps, and the time. */
final class Store {
    private static final String KEYS = "keys";
    private static final String REACHED = "reached";

    final KeyedTable table;

    /** The windows in the table; null if its rows are {@link KeyState}s. */
    final @Nullable OpenWindows windows;

    final Receiver next;
    final InstantSource clock;
    final boolean bounded;
    final boolean keyed;
    final boolean timed;
    final Columns columns;
    final Alarms<KeyState> eventTimers;
    final Alarms<ProcessingTimers> processingTimers;
    final Alarms<Sweep> sweeps;
    long watermarkMillis = Operator.NO_TIME;

    /** The time, on the clock of TTLs, before which no callback will be. It trails the watermark while timers fire. */
    long reachedMillis = Operator.NO_TIME;

    /** Callbacks from this time on may have a wrong timestamp, and so must not find state expired by it. */
    long doubtedMillis = Long.MAX_VALUE;

    /** Whether a timer was set that the watermark has reached already. */
    boolean hasOverdueTimer;

    Store(ProcessStep step, Columns columns, Traits input, Receiver next, InstantSource clock) {
        this.windows = step.window() == null ? null : new OpenWindows(step.window());
        this.table = windows == null ? new KeyedTable(0, true) : windows.table();
        this.columns = columns;
        this.bounded = input.bounded();
        this.timed = input.timed();
        this.keyed = step.keyed();
        this.next = next;
        this.clock = clock;
        this.eventTimers = new Alarms<>(table);
        this.processingTimers = new Alarms<>(table);
        this.sweeps = new Alarms<>(table);
    }

    void reach(long millis) {
        reachedMillis = Math.max(reachedMillis, millis);
    }

    /**
     * Puts a state in the queues of timers, or moves it forward in them, as its timers ask. It is called after a callback and
     * not from it, which keeps a processor's code small enough to be inlined, and so to do without a context on the heap.
     */
    void arm(KeyState state) {
        Timers.arm(eventTimers, state);
        if (state.processingTimers != null) {
            Timers.arm(processingTimers, state.processingTimers);
        }
    }

    void clear(KeyState state, int column) {
        if (state.content(column) instanceof Cell cell) {
            sweeps.cancel(cell.sweep);
        }
        state.setContent(column, null);
    }

    /** Takes a state that will not be used again out of all queues. */
    void release(KeyState state) {
        for (int column = 0; column < state.width(); column++) {
            clear(state, column);
        }
        eventTimers.cancel(state);
        processingTimers.cancel(state.processingTimers);
    }

    /** Has the expired elements of a state's cell dropped at a time. */
    void sweepAt(long millis, KeyState state, int column, Cell cell) {
        cell.sweep = new Sweep(state, column);
        sweeps.set(cell.sweep, millis);
    }

    /** Drops the expired elements of one cell, if one is due. Returns whose it was. */
    @Nullable
    KeyState sweepNext() {
        Sweep sweep = sweeps.due(reachedMillis);
        if (sweep == null) {
            return null;
        }
        long nextMillis = ((Cell) requireNonNull(sweep.state.content(sweep.column))).expire(reachedMillis);
        if (nextMillis == Cell.NEVER) {
            clear(sweep.state, sweep.column);
        } else {
            sweeps.set(sweep, nextMillis);
        }
        return sweep.state;
    }

    /** Moves the states and timers of a later session into an earlier one. Of two values, the later one's stays. */
    void merge(KeyState into, KeyState later) {
        for (int column = 0; column < later.width(); column++) {
            Object content = later.content(column);
            if (content instanceof Cell cell) {
                content = merge(into, column, cell);
            }
            if (content != null) {
                into.setContent(column, content);
                later.setContent(column, null);
            }
        }
        into.absorbTimers(later);
        if (later.processingTimers != null) {
            ProcessingTimers timers = into.processingTimers();
            timers.absorbTimers(later.processingTimers);
            timers.timestamp = Math.max(timers.timestamp, later.processingTimers.timestamp);
        }
        release(later);
        arm(into);
    }

    private Cell merge(KeyState owner, int column, Cell later) {
        Cell earlier = (Cell) owner.content(column);
        Sweep sweep = later.sweep;
        sweeps.cancel(sweep);
        clear(owner, column);
        Cell merged = earlier == null ? later : earlier.merge(later);
        if (sweep != null) {
            sweepAt(sweep.alarmMillis(), owner, column, merged);
        }
        return merged;
    }

    void snapshot(StateWriter out) throws Exception {
        columns.snapshot(out);
        TableSnapshots.write(table, KEYS, out, KeyStateCodec.ofRows(columns, windows != null));
        if (table.size() > 0) {
            out.unkeyed(REACHED).writeVarLong(reachedMillis);
        }
    }

    /** What had expired stays so if the wall clock is set back. Event time comes back with the watermark. */
    void restore(StateReader in) throws Exception {
        columns.restore(in);
        TableSnapshots.read(table, KEYS, in, KeyStateCodec.ofRows(columns, windows != null));
        for (Decoder task : timed ? List.<Decoder>of() : in.unkeyed(REACHED)) {
            reach(task.readVarLong());
        }
        for (int slot = table.next(0); slot >= 0; slot = table.next(slot + 1)) {
            if (windows == null) {
                KeyState state = (KeyState) requireNonNull(table.value(slot));
                state.set(table, slot);
                adopt(state);
            } else {
                windows.adopt(slot);
                windows.in(slot).forEach(window -> adopt(WindowState.attach(window)));
            }
        }
    }

    /** Puts the timers and sweeps of a restored state in their queues. */
    private void adopt(KeyState state) {
        for (int column = 0; column < state.width(); column++) {
            if (columns.expires(column) && state.content(column) instanceof Cell cell) {
                sweepAt(cell.expire(Operator.NO_TIME), state, column, cell);
            }
        }
        if (state.processingTimers != null) {
            state.processingTimers.copy(state);
        }
        arm(state);
    }
}
