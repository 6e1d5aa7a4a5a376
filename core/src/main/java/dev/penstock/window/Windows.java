package dev.penstock.window;

import static java.util.Objects.requireNonNull;

import dev.penstock.internal.Millis;
import java.time.Duration;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.Set;

/** Makes the windows that {@code window(…)} takes. */
public final class Windows {
    /** The most windows that one event may fall in: a day sliding by a second is within it. */
    private static final long MAX_WINDOWS_PER_EVENT = 100_000;

    private static final Set<ChronoUnit> CALENDAR_UNITS =
            Set.of(ChronoUnit.HOURS, ChronoUnit.DAYS, ChronoUnit.WEEKS, ChronoUnit.MONTHS, ChronoUnit.YEARS);

    private Windows() {}

    /** Adjacent windows that start at the multiples of {@code size} from the epoch. */
    public static Window tumbling(Duration size) {
        return sliding(size, size);
    }

    /** Overlapping windows that start at the multiples of {@code step} from the epoch. The step is at most the size. */
    public static Window sliding(Duration size, Duration step) {
        long sizeMillis = Millis.positive("A window's size", size);
        long stepMillis = Millis.positive("A window's step", step);
        checkStep(sizeMillis, stepMillis, " ms");
        return new Window.Sliding(sizeMillis, stepMillis);
    }

    /** A window for each run of a key's events that are less than {@code gap} apart. It ends a gap after the last. */
    public static Window session(Duration gap) {
        return new Window.Session(Millis.positive("A session's gap", gap));
    }

    /** The hours, days, weeks (from Monday), months or years of a time zone, however long daylight saving makes them. */
    public static Window calendar(ChronoUnit unit, ZoneId zone) {
        if (!CALENDAR_UNITS.contains(unit)) {
            throw new IllegalArgumentException(
                    "Calendar windows are HOURS, DAYS, WEEKS, MONTHS or YEARS, not " + unit.name() + "; use tumbling");
        }
        return new Window.Calendar(unit, requireNonNull(zone));
    }

    /** A window for every {@code size} items of a key, in the order of arrival. The end of input fires a last, short one. */
    public static Window count(int size) {
        return count(size, size);
    }

    /** A window of {@code size} items that starts at every {@code step}-th item of a key. The end of input fires all open ones. */
    public static Window count(int size, int step) {
        if (size < 1 || step < 1) {
            throw new IllegalArgumentException(
                    "A count window's size and step must be positive, not " + size + " and " + step);
        }
        checkStep(size, step, " items");
        return new Window.Count(size, step);
    }

    private static void checkStep(long size, long step, String unit) {
        if (step > size) {
            throw new IllegalArgumentException("A step of " + step + unit + " is longer than the window's " + size
                    + unit + ", so some events would fall in no window. The size is the first argument.");
        }
        if (size / step > MAX_WINDOWS_PER_EVENT) {
            throw new IllegalArgumentException("A window of " + size + unit + " with a step of " + step + unit
                    + " puts each event in " + size / step + " windows, and the limit is " + MAX_WINDOWS_PER_EVENT
                    + ". Use a longer step.");
        }
    }
}
