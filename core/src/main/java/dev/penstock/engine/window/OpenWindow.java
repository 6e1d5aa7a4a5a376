package dev.penstock.engine.window;

import static java.util.Objects.requireNonNull;

import dev.penstock.engine.alarm.Alarm;
import org.jspecify.annotations.Nullable;

/** One open window of one key, with what its operator keeps for it. Its alarm closes it. */
public final class OpenWindow extends Alarm {
    long start;
    long end;
    /** Null once it is closed, since the queue of alarms may hold on to the window for a while. */
    @Nullable
    Object value;

    /** Whether it is waiting for an early result. */
    boolean changed;

    OpenWindow(long start, long end, Object value) {
        this.start = start;
        this.end = end;
        this.value = value;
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
}
