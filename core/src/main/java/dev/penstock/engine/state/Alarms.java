package dev.penstock.engine.state;

import dev.penstock.plan.OperatorContext;
import java.util.Arrays;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/**
 * A queue of things to do at a time. Alarms that are set for one millisecond at about the same moment form a run, and only
 * runs are in the heap, so the busier a stream is, the less each alarm costs. A cancelled alarm stays until it comes up, or
 * until most are cancelled.
 */
public final class Alarms<T> {
    private static final int RECENT_RUNS = 1024;
    private static final int TOLERATED_CANCELLED = 1024;

    private PriorityQueue<Alarm<T>> runs = new PriorityQueue<>();

    /** The runs that can be added to, by the low bits of their time. */
    @SuppressWarnings("unchecked")
    private final @Nullable Alarm<T>[] recent = (Alarm<T>[]) new Alarm<?>[RECENT_RUNS];

    private long size;
    private long cancelled;

    /** Adds an alarm. */
    public Alarm<T> set(long time, T owner) {
        Alarm<T> alarm = new Alarm<>(time, owner);
        link(alarm);
        return alarm;
    }

    private void link(Alarm<T> alarm) {
        Alarm<T> run = recent[slotOf(alarm)];
        if (run != null && run.time == alarm.time) {
            run.last.next = alarm;
            run.last = alarm;
        } else {
            recent[slotOf(alarm)] = alarm;
            runs.add(alarm);
        }
        size++;
    }

    private static int slotOf(Alarm<?> alarm) {
        return (int) alarm.time & (RECENT_RUNS - 1);
    }

    /** The earliest alarm, if it is at or before a time. It stays the earliest until it is cancelled. */
    public @Nullable Alarm<T> due(long time) {
        for (Alarm<T> run; (run = runs.peek()) != null && run.time <= time; size--, cancelled--) {
            Alarm<T> first = run.owner != null ? run : run.next;
            if (first == null) {
                runs.remove();
                if (recent[slotOf(run)] == run) {
                    recent[slotOf(run)] = null;
                }
            } else if (first.owner != null) {
                return first;
            } else {
                run.next = first.next;
                run.last = run.next == null ? run : run.last;
                first.next = null; // Or, once in the old generation, it would keep its successors alive.
            }
        }
        return null;
    }

    /** Cancels an alarm, unless it is null or cancelled already. */
    public void cancel(@Nullable Alarm<T> alarm) {
        if (alarm != null && alarm.owner != null) {
            alarm.owner = null;
            if (++cancelled > size / 2 + TOLERATED_CANCELLED) {
                dropCancelled();
            }
        }
    }

    /** Has the task stepped again when the wall clock reaches the earliest alarm. */
    public void wakeWhenDue(OperatorContext context) {
        Alarm<T> first = due(Long.MAX_VALUE);
        if (first != null) {
            long nowMillis = context.clock().millis();
            context.flow().wakeIn(first.time <= nowMillis ? 1 : first.time - nowMillis);
        }
    }

    private void dropCancelled() {
        PriorityQueue<Alarm<T>> former = runs;
        runs = new PriorityQueue<>();
        Arrays.fill(recent, null);
        size = 0;
        cancelled = 0;
        for (Alarm<T> run : former) {
            for (Alarm<T> alarm = run, next; alarm != null; alarm = next) {
                next = alarm.next;
                alarm.next = null;
                alarm.last = alarm;
                if (alarm.owner != null) {
                    link(alarm);
                }
            }
        }
    }
}
