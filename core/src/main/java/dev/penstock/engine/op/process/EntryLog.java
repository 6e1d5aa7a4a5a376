package dev.penstock.engine.op.process;

import dev.penstock.codec.Encoder;
import dev.penstock.operator.Operator;
import org.jspecify.annotations.Nullable;

/** The parallel arrays in which {@link Entries} logs its entries, and how to read them. A snapshot shares all of this. */
abstract sealed class EntryLog extends Cell permits Entries {
    static final int[] NO_INTS = {};
    private static final long[] NO_LONGS = {};
    private static final Object[] NO_OBJECTS = {};

    /** An element that is a {@code Long}, or else its hash. The other arrays are empty until an entry needs them. */
    long[] words = NO_LONGS;

    @Nullable
    Object[] objects = NO_OBJECTS;

    @Nullable
    Object[] values = NO_OBJECTS;

    long[] expiries = NO_LONGS;
    int[] removalNumbers = NO_INTS;

    int length;
    int removals;

    /** All entries before this one are removed. */
    int first;

    final boolean isRemoved(int at) {
        return removals != 0 && removalNumbers[at] != 0 && removalNumbers[at] <= removals;
    }

    /** Whether the result of {@link Entries#find} is an entry that is visible at a time. */
    final boolean isVisible(int at, long now) {
        return at >= 0 && expiry(at) > now;
    }

    /** The first entry from {@code from} on that is visible at a time, or -1. */
    final int next(int from, long now) {
        for (int at = Math.max(from, first); at < length; at++) {
            if (!isRemoved(at) && expiry(at) > now) {
                return at;
            }
        }
        return -1;
    }

    /** The first entry from {@code from} on that is not visible at a time, or the length. */
    final int endOfRun(int from, long now) {
        int at = from;
        while (at < length && !isRemoved(at) && expiry(at) > now) {
            at++;
        }
        return at;
    }

    /** Appends entries of a log that has the same arrays in use. There must be room. */
    final void appendRun(EntryLog source, int from, int count) {
        System.arraycopy(source.words, from, words, length, count);
        if (objects.length != 0) {
            System.arraycopy(source.objects, from, objects, length, count);
        }
        if (values.length != 0) {
            System.arraycopy(source.values, from, values, length, count);
        }
        if (expiries.length != 0) {
            System.arraycopy(source.expiries, from, expiries, length, count);
        }
        length += count;
    }

    final Object element(int at) {
        Object object = objects.length == 0 ? null : objects[at];
        return object != null ? object : Long.valueOf(words[at]);
    }

    @Nullable
    final Object value(int at) {
        return values.length == 0 ? null : values[at];
    }

    final long expiry(int at) {
        return expiries.length == 0 ? NEVER : expiries[at];
    }

    final int size() {
        return length - removals;
    }

    @Override
    final void write(Encoder out) {
        out.writeVarLong(size());
        out.writeBoolean(values.length != 0);
        out.writeBoolean(expiries.length != 0);
        for (int at = next(0, Operator.NO_TIME); at >= 0; at = next(at + 1, Operator.NO_TIME)) {
            out.writeObject(element(at));
            if (values.length != 0) {
                out.writeObject(values[at]);
            }
            if (expiries.length != 0) {
                out.writeVarLong(expiries[at]);
            }
        }
    }
}
