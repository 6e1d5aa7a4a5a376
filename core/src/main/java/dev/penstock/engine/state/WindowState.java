package dev.penstock.engine.state;

import org.jspecify.annotations.Nullable;

/** The states and timers of a key in one window. */
final class WindowState extends KeyState {
    long start;
    long end;

    /** Closes the window. It stays where it is when a session grows, and is set again if it comes up too soon. */
    @Nullable
    Alarm<WindowState> closing;

    WindowState(long start, long end) {
        this.start = start;
        this.end = end;
    }
}
