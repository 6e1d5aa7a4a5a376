package dev.penstock.engine.state;

import static java.util.Objects.requireNonNull;

import dev.penstock.engine.table.Key;
import dev.penstock.engine.table.KeyedTable;
import dev.penstock.plan.Batch;
import org.jspecify.annotations.Nullable;

/** Walks from a batch's keys to their first states, a level at a time, so that the cache misses of each level overlap. */
final class Prefetcher {
    /** Fewer keys than this stay in the cache. */
    private static final int MIN_KEYS = 8192;

    private final Key key = new Key();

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
}
