package dev.penstock.engine.op.window;

import dev.penstock.window.Window;

/**
 * Windows that lie at fixed times. Their edges cut time into slices, so that all events of a slice belong to the same
 * windows. Every argument and result is in epoch milliseconds.
 */
public sealed interface Grid permits SlidingGrid, CalendarGrid {
    /** The grid of a sliding or calendar window. */
    static Grid of(Window window) {
        return window instanceof Window.Sliding sliding
                ? new SlidingGrid(sliding.sizeMillis(), sliding.stepMillis())
                : new CalendarGrid((Window.Calendar) window);
    }

    /** The start of the slice that holds a time. */
    long sliceStart(long time);

    /** The end of the slice that holds a time. */
    long sliceEnd(long time);

    /** The end of the first window that holds a time, which is the first end after that time. */
    long firstEnd(long time);

    /** The end of the last window that holds a time. */
    long lastEnd(long time);

    /** The start of the window that has this end. */
    long start(long end);

    /** The end of the window that has this start. */
    long end(long start);

    /** Whether all windows that hold a time have ended by a watermark, so that an event of that time is late. */
    default boolean isLate(long time, long watermarkMillis) {
        return time < watermarkMillis && lastEnd(time) <= watermarkMillis;
    }
}
