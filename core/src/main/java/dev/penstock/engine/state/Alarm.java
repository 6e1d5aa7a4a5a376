package dev.penstock.engine.state;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/** A place in a queue of {@link Alarms}. */
public final class Alarm<T> implements Comparable<Alarm<T>> {
    final long time;

    /** Null once it is cancelled. */
    @Nullable
    T owner;

    /** The next alarm of the same run. */
    @Nullable
    Alarm<T> next;

    /** In the first alarm of a run, its last. */
    Alarm<T> last = this;

    Alarm(long time, T owner) {
        this.time = time;
        this.owner = owner;
    }

    public long time() {
        return time;
    }

    /** What the alarm is for. It must not be cancelled. */
    public T owner() {
        return requireNonNull(owner);
    }

    @Override
    public int compareTo(Alarm<T> other) {
        return Long.compare(time, other.time);
    }
}
