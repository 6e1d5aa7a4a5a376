package dev.penstock.engine.op.window;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/** One open window of one key, with what its operator keeps for it. */
public final class OpenWindow {
    long start;
    long end;
    /** Null once it is closed. */
    @Nullable
    Object value;

    /** Whether it is waiting for an early result. */
    boolean changed;

    /** While its key has {@link SeveralWindows}, the times under which they have filed it, by deadline. */
    long @Nullable [] filedMillis;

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
