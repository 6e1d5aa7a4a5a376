package dev.penstock.engine.op.process;

import dev.penstock.codec.Decoder;
import dev.penstock.codec.key.Keys;
import dev.penstock.operator.Operator;
import org.jspecify.annotations.Nullable;

/**
 * The elements of a set, map or bag: a log, and for a large set or map a hash index into it.
 *
 * <p>A snapshot shares the arrays, and remembers the length of the log and the number of removals so far. What it covers is
 * never overwritten: a removal only marks an entry with its own number, and a change appends a new one. A log that is full or
 * mostly removed moves to new arrays, and leaves the old ones to its snapshots.
 */
final class Entries extends EntryLog {
    /** Up to this many words are searched faster in a row than through an index. */
    private static final int MAX_UNINDEXED = 32;

    private static final int MIN_CAPACITY = 4;
    private static final int MAX_CAPACITY = 1 << 29;

    private final boolean distinct;

    /** Open addressing over the numbers of entries, plus one. */
    private int[] index = NO_INTS;

    /** The entries before this one are part of a snapshot. */
    private int shared;

    /** With a TTL, the entry that was last found visible, and a time by which none is. */
    private int witness;

    private long latestExpiry = Operator.NO_TIME;

    Entries(boolean distinct) {
        this.distinct = distinct;
    }

    /** The word of an element of a set or a key of a map. */
    static long wordOf(Object element) {
        return element instanceof Long number ? number : Keys.hash(element);
    }

    /** The entry of an element, expired or not, or -1. */
    int find(long word, Object element) {
        if (index.length == 0) {
            for (int at = first; at < length; at++) {
                if (words[at] == word && holds(at, element)) {
                    return at;
                }
            }
            return -1;
        }
        for (int slot = home(word); ; slot = (slot + 1) & (index.length - 1)) {
            int at = index[slot] - 1;
            if (at < 0 || (words[at] == word && holds(at, element))) {
                return at;
            }
        }
    }

    private int home(long word) {
        return (int) Keys.mix(word) & (index.length - 1);
    }

    private boolean holds(int at, Object element) {
        Object object = objects.length == 0 ? null : objects[at];
        return !isRemoved(at) && (object == null ? element instanceof Long : Keys.equal(object, element));
    }

    /** Adds an entry, or replaces the one that {@link #find} gave. Entries that have expired by {@code reached} may go. */
    void put(int at, long word, Object element, @Nullable Object value, long expiry, long reached) {
        if (at < 0) {
            append(word, element, value, expiry, reached);
        } else if (at >= shared) {
            fill(at, value, Math.max(expiry, expiry(at)));
        } else if (value != value(at) || expiry > expiry(at)) {
            long later = Math.max(expiry, expiry(at));
            remove(at, reached);
            append(word, element, value, later, reached);
        }
    }

    private void append(long word, Object element, @Nullable Object value, long expiry, long reached) {
        if (words.length == 0) {
            words = new long[MIN_CAPACITY];
        } else if (length == words.length) {
            move(reached);
        }
        int at = length++;
        words[at] = word;
        if (!(element instanceof Long)) {
            objects = objects.length == 0 ? new Object[words.length] : objects;
            objects[at] = element;
        }
        fill(at, value, expiry);
        if (index.length != 0) {
            addToIndex(at);
        }
    }

    private void fill(int at, @Nullable Object value, long expiry) {
        if (value != null) {
            values = values.length == 0 ? new Object[words.length] : values;
            values[at] = value;
        }
        if (expiry != NEVER) {
            expiries = expiries.length == 0 ? new long[words.length] : expiries;
            expiries[at] = expiry;
            latestExpiry = Math.max(latestExpiry, expiry);
        }
    }

    /** Takes over the slot of a removed entry, so that adding and removing one element does not lengthen its probe. */
    private void addToIndex(int at) {
        int slot = home(words[at]);
        while (index[slot] != 0 && !isRemoved(index[slot] - 1)) {
            slot = (slot + 1) & (index.length - 1);
        }
        index[slot] = at + 1;
    }

    void remove(int at, long reached) {
        removalNumbers = removals == 0 ? new int[words.length] : removalNumbers;
        removalNumbers[at] = ++removals;
        if (at >= shared && values.length != 0) {
            values[at] = null;
        }
        while (first < length && isRemoved(first)) {
            first++;
        }
        if (removals > size() + MIN_CAPACITY) {
            move(reached);
        }
    }

    /** Moves the entries that are visible at a time to new arrays, with room for at least half as many again. */
    private void move(long reached) {
        int kept = size();
        for (int at = first; expiries.length != 0 && at < length; at++) {
            kept -= !isRemoved(at) && expiries[at] <= reached ? 1 : 0;
        }
        if (kept > MAX_CAPACITY / 2) {
            throw new IllegalStateException("One key's state cannot hold over " + kept + " elements; use finer keys");
        }
        int capacity = Math.max(MIN_CAPACITY, Integer.highestOneBit(kept + kept / 2) * 2);
        Entries former = snapshot();
        words = new long[capacity];
        objects = objects.length == 0 ? objects : new Object[capacity];
        values = values.length == 0 ? values : new Object[capacity];
        expiries = expiries.length == 0 ? expiries : new long[capacity];
        removalNumbers = NO_INTS;
        length = 0;
        removals = 0;
        first = 0;
        shared = 0;
        witness = 0;
        for (int from = former.next(0, reached), to; from >= 0; from = former.next(to, reached)) {
            to = kept == former.length ? kept : former.endOfRun(from, reached);
            appendRun(former, from, to - from);
        }
        index = distinct && capacity > MAX_UNINDEXED ? new int[2 * capacity] : NO_INTS;
        for (int at = 0; index.length != 0 && at < length; at++) {
            addToIndex(at);
        }
    }

    /** Drops the oldest entries if they have expired, so that each new iterator need not pass them again. */
    void trim(long reached) {
        while (first < length && expiry(first) <= reached) {
            remove(first, reached);
        }
    }

    /** The entries as they are now, for reading only. */
    Entries snapshot() {
        shared = length;
        Entries copy = new Entries(false);
        copy.words = words;
        copy.objects = objects;
        copy.values = values;
        copy.expiries = expiries;
        copy.removalNumbers = removalNumbers;
        copy.length = length;
        copy.removals = removals;
        copy.first = first;
        return copy;
    }

    @Override
    long touch() {
        int last = Math.min(length, MAX_UNINDEXED) - 1;
        if (last < 0) {
            return 0;
        }
        long sum = words[last / 3] + words[2 * last / 3] + words[last] + expiry(last);
        sum += objects.length != 0 && objects[last] == this ? 1 : 0;
        return sum + (values.length != 0 && values[last / 2] == values[last] ? 1 : 0);
    }

    @Override
    boolean hasVisible(long now) {
        if (expiries.length == 0 || latestExpiry <= now) {
            return expiries.length == 0 && size() > 0;
        }
        int found = next(witness, now);
        found = found >= 0 ? found : next(0, now);
        witness = Math.max(0, found);
        latestExpiry = found >= 0 ? latestExpiry : now;
        return found >= 0;
    }

    /** A short log has little to gain, so it is swept only once in a TTL. */
    @Override
    long expire(long reached) {
        if (!hasVisible(reached)) {
            return NEVER;
        }
        if (length > MAX_UNINDEXED || expiries[first] <= reached) {
            move(reached);
        }
        return length > MAX_UNINDEXED ? expiries[length / 2] : latestExpiry;
    }

    /** Pours the smaller into the larger, or sessions that grow backwards would take quadratic time. */
    @Override
    Cell merge(Cell later) {
        boolean keepsLater = ((Entries) later).size() > size();
        Entries into = keepsLater ? (Entries) later : this;
        Entries from = keepsLater ? this : (Entries) later;
        for (int at = from.next(0, Operator.NO_TIME); at >= 0; at = from.next(at + 1, Operator.NO_TIME)) {
            int found = distinct ? into.find(from.words[at], from.element(at)) : -1;
            Object value = found >= 0 && keepsLater ? into.value(found) : from.value(at);
            into.put(found, from.words[at], from.element(at), value, from.expiry(at), Operator.NO_TIME);
        }
        return into;
    }

    /** Elements of a class that has lost a field may have become equal. */
    @Override
    void read(Decoder in) {
        long size = in.readVarLong();
        boolean hasValues = in.readBoolean();
        boolean hasExpiries = in.readBoolean();
        for (long i = 0; i < size; i++) {
            Object element = in.read(Object.class);
            long word = distinct || element instanceof Long ? wordOf(element) : 0;
            Object value = hasValues ? in.read(Object.class) : null;
            put(
                    distinct ? find(word, element) : -1,
                    word,
                    element,
                    value,
                    hasExpiries ? in.readVarLong() : NEVER,
                    Operator.NO_TIME);
        }
    }
}
