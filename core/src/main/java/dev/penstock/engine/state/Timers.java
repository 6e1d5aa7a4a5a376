package dev.penstock.engine.state;

import dev.penstock.codec.Decoder;
import dev.penstock.codec.Encoder;
import dev.penstock.job.Millis;
import dev.penstock.plan.Operator;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * The timers of one key on one clock. They have one alarm between them, which is never later than the first. So a timer that
 * is deleted and set again for later, as a timeout is on every event, does not touch the queue.
 */
final class Timers {
    final KeyState state;
    private final Alarms<Timers> queue;
    private @Nullable Alarm<Timers> alarm;
    private boolean isEmpty = true;
    private long first;
    private long limitMillis = Long.MAX_VALUE;
    private @Nullable TreeSet<Long> later;

    /** For processing time, the latest event time at which one was set. */
    long timestamp = Operator.NO_TIME;

    Timers(KeyState state, Alarms<Timers> queue) {
        this.state = state;
        this.queue = queue;
    }

    /** The timers whose first is the earliest of a queue, if that is at or before a time. */
    static @Nullable Timers due(Alarms<Timers> queue, long time) {
        for (Alarm<Timers> alarm; (alarm = queue.due(time)) != null; ) {
            Timers timers = alarm.owner();
            if (!timers.isEmpty && timers.first == alarm.time) {
                return timers;
            }
            timers.arm();
        }
        return null;
    }

    static boolean isEmpty(@Nullable Timers timers) {
        return timers == null || timers.isEmpty;
    }

    void add(long time) {
        if (time > limitMillis) {
            return;
        }
        insert(time);
        if (alarm == null || first < alarm.time) {
            arm();
        }
    }

    private void insert(long time) {
        if (isEmpty) {
            isEmpty = false;
            first = time;
        } else if (time != first) {
            later = later == null ? new TreeSet<>() : later;
            later.add(Math.max(first, time));
            first = Math.min(first, time);
        }
    }

    /** Moves the alarm to the first timer. */
    void arm() {
        queue.cancel(alarm);
        alarm = isEmpty ? null : queue.set(first, this);
    }

    void remove(long time) {
        if (time == first) {
            removeFirst();
        } else if (later != null) {
            later.remove(time);
        }
    }

    long removeFirst() {
        long removed = first;
        Long next = later == null ? null : later.pollFirst();
        isEmpty = next == null;
        first = next == null ? first : next;
        return removed;
    }

    /**
     * From the first call on, ignores new timers that are later than both a time and the last pending timer. One beyond all
     * timestamps only asks for the end of input and does not count, or another that renews itself would never stop.
     */
    void limit(long atLeastMillis) {
        if (limitMillis == Long.MAX_VALUE) {
            Long last = later == null ? null : later.floor(Millis.LIMIT);
            limitMillis = Math.max(atLeastMillis, last != null ? last : first > Millis.LIMIT ? atLeastMillis : first);
        }
    }

    void clear() {
        isEmpty = true;
        later = null;
        arm();
    }

    /** Takes all timers over from another window. */
    void absorb(Timers other) {
        while (!other.isEmpty) {
            add(other.removeFirst());
        }
        timestamp = Math.max(timestamp, other.timestamp);
    }

    /** Writes timers that are not empty. */
    void write(Encoder out) {
        out.writeVarLong(first);
        out.writeVarLong(later == null ? 0 : later.size());
        if (later != null) {
            later.forEach(out::writeVarLong);
        }
    }

    /** Reads timers, which do not fire until {@link #arm} is called. */
    void read(Decoder in) {
        insert(in.readVarLong());
        for (long left = in.readVarLong(); left > 0; left--) {
            insert(in.readVarLong());
        }
    }
}
