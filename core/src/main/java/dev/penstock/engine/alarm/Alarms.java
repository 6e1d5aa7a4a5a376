package dev.penstock.engine.alarm;

import static java.util.Objects.requireNonNull;

import dev.penstock.engine.table.KeyedTable;
import dev.penstock.engine.table.Lookahead;
import dev.penstock.plan.OperatorContext;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A queue of the alarms of one table's keys. Alarms that are set for one millisecond at about the same moment form a run, and
 * only runs are in the heap, so the busier a stream is, the less each alarm costs. An alarm that is moved or cancelled leaves
 * its entry behind until that comes up, or until most entries are such.
 */
public final class Alarms<T extends Alarm> {
    private static final int RECENT_RUNS = 1024;
    private static final int TOLERATED_STALE = 1024;
    private static final int TOUCHED_AHEAD = 128;

    private final Lookahead lookahead;
    private final RunHeap runs = new RunHeap();

    /** The runs that can be added to, by the low bits of their time. */
    private final @Nullable Run[] recent = new Run[RECENT_RUNS];

    private long entries;
    private long setAlarms;

    /** How many more entries of the first run have had their rows touched. */
    private int touched;

    /** Creates an empty queue. */
    public Alarms(KeyedTable table) {
        this.lookahead = new Lookahead(table);
    }

    /** Sets an alarm for a time, in place of any other. */
    public void set(T alarm, long millis) {
        cancel(alarm);
        alarm.millis = millis;
        add(alarm);
    }

    private void add(Alarm alarm) {
        Run run = recent[slotOf(alarm.millis)];
        if (run == null || run.millis != alarm.millis) {
            run = new Run(alarm.millis);
            recent[slotOf(alarm.millis)] = run;
            runs.add(run);
        }
        run.add(alarm);
        alarm.isSet = true;
        entries++;
        setAlarms++;
    }

    private static int slotOf(long millis) {
        return (int) millis & (RECENT_RUNS - 1);
    }

    /** The earliest alarm, if it is at or before a time. It stays the earliest until it is cancelled or set anew. */
    @SuppressWarnings("unchecked")
    public @Nullable T due(long limitMillis) {
        for (Run run; (run = runs.first(limitMillis)) != null; removeFirst(run)) {
            for (; run.first < run.size; run.alarms[run.first++] = null, entries--, touched--) {
                if (touched <= 0) {
                    touched = Math.min(TOUCHED_AHEAD, run.size - run.first);
                    lookahead.touch(run.alarms, run.first, run.first + touched);
                }
                Alarm alarm = requireNonNull(run.alarms[run.first]);
                if (alarm.isSetFor(run.millis)) {
                    return (T) alarm;
                }
            }
        }
        return null;
    }

    private void removeFirst(Run run) {
        runs.removeFirst();
        if (recent[slotOf(run.millis)] == run) {
            recent[slotOf(run.millis)] = null;
        }
    }

    /** Cancels an alarm, unless it is null or not set. */
    public void cancel(@Nullable T alarm) {
        if (alarm != null && alarm.isSet) {
            alarm.isSet = false;
            if (entries > 2 * --setAlarms + TOLERATED_STALE) {
                dropStale();
            }
        }
    }

    /** Has the task stepped again when the wall clock reaches the earliest alarm. */
    public void wakeWhenDue(OperatorContext context) {
        Alarm first = due(Long.MAX_VALUE);
        if (first != null) {
            long nowMillis = context.clock().millis();
            context.flow().wakeIn(first.millis <= nowMillis ? 1 : first.millis - nowMillis);
        }
    }

    private void dropStale() {
        List<Alarm> kept = new ArrayList<>();
        for (Alarm alarm; (alarm = due(Long.MAX_VALUE)) != null; alarm.isSet = false) {
            kept.add(alarm);
        }
        setAlarms = 0;
        kept.forEach(this::add);
    }
}
