package dev.penstock.engine.table;

import java.util.Arrays;

/** Keys, first in and first out. It is small while it holds few, since there may be millions of such queues. */
public class KeyQueue {
    private static final Object[] NONE = {};

    /** Two for each key. */
    long[] words = new long[2];

    /** The keys that do not fit their words; empty until there is one. */
    private Object[] objects = NONE;

    int first;
    private int end;

    /** The number of keys. */
    public final int size() {
        return end - first;
    }

    /** Adds a key behind the others. */
    public final void add(Key key) {
        if (2 * end == words.length) {
            int capacity = 2 * size() + 2;
            words = Arrays.copyOfRange(words, 2 * first, 2 * (first + capacity));
            objects = objects.length == 0 ? NONE : Arrays.copyOfRange(objects, first, first + capacity);
            end -= first;
            first = 0;
        }
        words[2 * end] = key.low;
        words[2 * end + 1] = key.high;
        if (key.high == Key.OBJECT) {
            objects = objects.length == 0 ? new Object[words.length / 2] : objects;
            objects[end] = key.object;
        }
        end++;
    }

    /** Sets a holder to the first key, and returns it. */
    public final Key peek(Key holder) {
        return holder.set(words, 2 * first, objects, first);
    }

    /** Drops the first key. */
    public final void removeFirst() {
        first++;
    }
}
