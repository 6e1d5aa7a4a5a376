package dev.penstock.window;

import java.io.Serializable;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;

/** A way to divide a stream into windows, made by {@link Windows}. Windows are half-open. */
public sealed interface Window extends Serializable {
    /** Describes the window in plans and checkpoints. A checkpoint restores only into a window described alike. */
    String describe();

    /** Whether the windows lie at the same times whatever the input is. */
    default boolean isFixed() {
        return this instanceof Sliding || this instanceof Calendar;
    }

    /** Windows of one size that start at every multiple of a step from the epoch. */
    record Sliding(long sizeMillis, long stepMillis) implements Window {
        @Override
        public String describe() {
            return sizeMillis == stepMillis
                    ? "tumbling " + sizeMillis + " ms"
                    : "sliding " + sizeMillis + " ms by " + stepMillis + " ms";
        }
    }

    /** Runs of events that are less than a gap apart. */
    record Session(long gapMillis) implements Window {
        @Override
        public String describe() {
            return "session with a gap of " + gapMillis + " ms";
        }
    }

    /** Days, weeks, months and the like in a time zone. */
    record Calendar(ChronoUnit unit, ZoneId zone) implements Window {
        @Override
        public String describe() {
            return "calendar " + unit.name() + " in " + zone.getId();
        }
    }

    /** Windows of a number of items that start at every multiple of a step. */
    record Count(int size, int step) implements Window {
        @Override
        public String describe() {
            return "count " + size + " by " + step;
        }
    }
}
