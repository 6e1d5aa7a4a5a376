package dev.penstock.engine.window;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/** One open session of one key, with what its operator keeps for it. */
public final class Session implements Comparable<Session> {
    final Object key;
    long start;
    long end;

    /** Null once the session has closed, or merged into another. */
    @Nullable
    Object value;

    /** Where it stands in the queue of sessions to close: its end when it was put there. */
    long dueMillis;

    /** Whether it is waiting for an early result. */
    boolean changed;

    Session(Object key, long start, long end, Object value) {
        this.key = key;
        this.start = start;
        this.end = end;
        this.value = value;
    }

    public Object key() {
        return key;
    }

    public long start() {
        return start;
    }

    public long end() {
        return end;
    }

    public Object value() {
        return requireNonNull(value);
    }

    @Override
    public int compareTo(Session other) {
        return Long.compare(dueMillis, other.dueMillis);
    }
}
