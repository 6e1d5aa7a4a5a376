package dev.penstock.engine.state;

import static java.util.Objects.requireNonNull;

import dev.penstock.engine.table.Key;
import dev.penstock.engine.table.KeyedTable;
import dev.penstock.engine.table.Rows;
import dev.penstock.plan.Batch;
import org.jspecify.annotations.Nullable;

/** Walks from a batch's keys to their first states, a level at a time, so that the cache misses of each level overlap. */
final class Prefetcher {
    /** Fewer keys than this stay in the cache. */
    private static final int MIN_KEYS = 8192;

    private static final int MAX_TIMERS = 1024;

    private final Key key = new Key();
    private long timersMillis;

    /** Keeps the compiler from dropping the reads. */
    private long sum;

    void prefetch(KeyedTable table, Batch batch) {
        if (batch.position != 0 || table.size() < MIN_KEYS) {
            return;
        }
        table.prefetch(batch);
        @Nullable Object[] level = new Object[batch.size];
        int count = 0;
        for (int i = 0; i < batch.size; i++) {
            int slot = table.find(key.set(batch, i));
            if (slot >= 0) {
                level[count++] = table.value(slot);
            }
        }
        for (int i = 0; i < count; i++) {
            level[i] = ((KeyState) requireNonNull(level[i])).content(0);
        }
        int collections = 0;
        for (int i = 0; i < count; i++) {
            if (level[i] instanceof Entries entries) {
                level[collections++] = entries;
            }
        }
        long touched = sum;
        for (int i = 0; i < collections; i++) {
            touched += ((Entries) requireNonNull(level[i])).touch();
        }
        sum = touched;
    }

    /** Touches the states and rows of the keys whose timers come up with this one, unless that was done for its time. */
    void prefetch(KeyedTable table, Alarm<Timers> first) {
        if (first.time == timersMillis || first.next == null || table.size() < MIN_KEYS) {
            return;
        }
        timersMillis = first.time;
        int count = 0;
        for (Alarm<Timers> alarm = first; alarm != null && count < MAX_TIMERS; alarm = alarm.next) {
            count++;
        }
        Rows keys = new Rows(0, false, count);
        long touched = sum;
        for (Alarm<Timers> alarm = first; alarm != null && count-- > 0; alarm = alarm.next) {
            if (alarm.owner != null) {
                keys.append(alarm.owner.state);
                touched += alarm.owner.state.content(0) instanceof Entries ? 1 : 0;
            }
        }
        sum = touched;
        table.prefetch(keys);
    }
}
