package dev.penstock.engine.op.process;

import dev.penstock.codec.Decoder;
import dev.penstock.codec.Encoder;
import dev.penstock.engine.store.Deadline;
import dev.penstock.internal.Millis;
import java.util.NavigableSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The timers of one key on one clock. */
abstract sealed class Timers permits KeyState, ProcessingTimers {
    private boolean hasTimers;
    private long first;
    private @Nullable Rest rest;

    /** What most keys never need. */
    private static final class Rest {
        @Nullable
        TreeSet<Long> later;

        long limitMillis = Long.MAX_VALUE;
    }

    /** When the first timer is due, as a store counts it. */
    final long firstDueMillis() {
        return hasTimers ? Math.min(first, Deadline.END_OF_INPUT) : Deadline.NEVER;
    }

    /** Takes all timers over from another window. */
    final void absorbTimers(Timers other) {
        while (other.hasTimers) {
            addTimer(other.removeFirstTimer());
        }
    }

    final boolean hasTimers() {
        return hasTimers;
    }

    final void addTimer(long time) {
        if (rest != null && time > rest.limitMillis) {
            return;
        }
        if (!hasTimers) {
            hasTimers = true;
            first = time;
        } else if (time != first) {
            Rest more = rest();
            more.later = more.later == null ? new TreeSet<>() : more.later;
            more.later.add(Math.max(first, time));
            first = Math.min(first, time);
        }
    }

    private Rest rest() {
        rest = rest == null ? new Rest() : rest;
        return rest;
    }

    private @Nullable NavigableSet<Long> later() {
        return rest == null ? null : rest.later;
    }

    final void removeTimer(long time) {
        NavigableSet<Long> later = later();
        if (time == first) {
            removeFirstTimer();
        } else if (later != null) {
            later.remove(time);
        }
    }

    final long removeFirstTimer() {
        long removed = first;
        NavigableSet<Long> later = later();
        Long next = later == null ? null : later.pollFirst();
        hasTimers = next != null;
        first = next == null ? first : next;
        return removed;
    }

    /**
     * From the first call on, ignores new timers that are later than both a time and the last pending timer. One beyond all
     * timestamps only asks for the end of input and does not count, or another that renews itself would never stop.
     */
    final void limitTimers(long atLeastMillis) {
        Rest more = rest();
        if (more.limitMillis == Long.MAX_VALUE) {
            Long last = more.later == null ? null : more.later.floor(Millis.LIMIT);
            more.limitMillis =
                    Math.max(atLeastMillis, last != null ? last : first > Millis.LIMIT ? atLeastMillis : first);
        }
    }

    /** Writes timers that are not empty. */
    final void writeTimers(Encoder out) {
        NavigableSet<Long> later = later();
        out.writeVarLong(first);
        out.writeVarLong(later == null ? 0 : later.size());
        if (later != null) {
            later.forEach(out::writeVarLong);
        }
    }

    final void readTimers(Decoder in) {
        addTimer(in.readVarLong());
        for (long left = in.readVarLong(); left > 0; left--) {
            addTimer(in.readVarLong());
        }
    }
}
