package dev.penstock.engine.store;

import static java.util.Objects.requireNonNull;

import dev.penstock.engine.table.Key;
import dev.penstock.engine.table.Lookahead;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The keys of one store in the order in which they are due for one reason. It holds keys, never rows.
 *
 * <p>An entry is only a lower bound. A row that becomes due later keeps its entry, and gets a new one when that comes up, so a
 * timeout that moves on with every event costs nothing here. A hidden long in each row says which entry counts for it. Entries
 * that no longer count stay until they come up, or until they are most of the index.
 *
 * <p>Keys that are entered for one millisecond at about the same moment share a {@link DueKeys}, and only those are in the heap.
 * So the busier a stream is, the less each entry costs.
 */
final class DueIndex {
    private static final int RECENT_TIMES = 1024;
    private static final int TOLERATED_STALE = 1024;
    private static final int TOUCHED_AHEAD = 128;

    private final KeyedStore store;
    private final Deadline deadline;
    private final int hiddenLong;
    private final Lookahead lookahead;
    private final Key key = new Key();
    private DueHeap heap = new DueHeap();

    /** The lists that can be added to, by the low bits of their time. */
    private final @Nullable DueKeys[] recent = new DueKeys[RECENT_TIMES];

    private long entries;
    private long enteredRows;

    /** How many more entries of the first list have had their rows touched. */
    private int touched;

    DueIndex(KeyedStore store, Deadline deadline, int hiddenLong) {
        this.store = store;
        this.deadline = deadline;
        this.hiddenLong = hiddenLong;
        this.lookahead = new Lookahead(store);
    }

    /** The time of a row's entry. It is kept so that the zero of a new row means {@link Deadline#NEVER}. */
    private long enteredMillis(int slot) {
        return store.words()[store.at(slot) + hiddenLong] ^ Deadline.NEVER;
    }

    private void setEnteredMillis(int slot, long millis) {
        store.words()[store.at(slot) + hiddenLong] = millis ^ Deadline.NEVER;
    }

    /** Sees to it that a row comes up by a time. */
    void bringForward(int slot, long millis) {
        if (millis < enteredMillis(slot)) {
            enter(slot, millis);
            if (entries > 2 * enteredRows + TOLERATED_STALE) {
                dropStale();
            }
        }
    }

    /** Has a row's entry no longer count. */
    void forget(int slot) {
        if (enteredMillis(slot) != Deadline.NEVER) {
            setEnteredMillis(slot, Deadline.NEVER);
            enteredRows--;
        }
    }

    private void enter(int slot, long millis) {
        forget(slot);
        if (millis == Deadline.NEVER) {
            return;
        }
        DueKeys keys = recent[placeOf(millis)];
        if (keys == null || keys.millis != millis) {
            keys = new DueKeys(millis);
            recent[placeOf(millis)] = keys;
            heap.add(keys);
        }
        keys.add(key.set(store, slot));
        setEnteredMillis(slot, millis);
        entries++;
        enteredRows++;
    }

    private static int placeOf(long millis) {
        return (int) millis & (RECENT_TIMES - 1);
    }

    long earliestMillis() {
        DueKeys first = heap.first(Deadline.NEVER);
        return first == null ? Deadline.NEVER : first.millis;
    }

    int nextDue(long limitMillis) {
        for (int slot; (slot = firstEntered(limitMillis)) >= 0; ) {
            long dueMillis = store.dueMillis(slot, deadline);
            if (dueMillis <= enteredMillis(slot)) {
                return slot;
            }
            enter(slot, dueMillis);
            passFirst();
        }
        return -1;
    }

    /** The slot of the first entry that counts, if that is by a time, and otherwise -1. */
    private int firstEntered(long limitMillis) {
        for (DueKeys keys; (keys = heap.first(limitMillis)) != null; removeFirst(keys)) {
            for (; keys.size() > 0; passFirst()) {
                if (touched <= 0) {
                    touched = Math.min(TOUCHED_AHEAD, keys.size());
                    store.touch(lookahead, touched == 1 ? 0 : lookahead.prepare(keys, touched));
                }
                int slot = store.find(keys.peek(key));
                if (slot >= 0 && enteredMillis(slot) == keys.millis) {
                    return slot;
                }
            }
        }
        return -1;
    }

    private void passFirst() {
        requireNonNull(heap.first(Deadline.NEVER)).removeFirst();
        entries--;
        touched--;
    }

    private void removeFirst(DueKeys keys) {
        heap.removeFirst();
        if (recent[placeOf(keys.millis)] == keys) {
            recent[placeOf(keys.millis)] = null;
        }
    }

    private void dropStale() {
        IntStream.Builder slots = IntStream.builder();
        for (int slot; (slot = firstEntered(Deadline.NEVER)) >= 0; passFirst()) {
            forget(slot);
            slots.add(slot);
        }
        slots.build().forEach(slot -> enter(slot, store.dueMillis(slot, deadline)));
    }

    /** Follows the removal of all rows. */
    void clear() {
        heap = new DueHeap();
        Arrays.fill(recent, null);
        entries = 0;
        enteredRows = 0;
    }
}
