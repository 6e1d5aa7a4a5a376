package dev.penstock.engine.op.window;

import dev.penstock.window.Window;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;

/** Calendar windows, each of which is one slice. It remembers the last one that it worked out, so one thread owns it. */
final class CalendarGrid implements Grid {
    private static final long HOUR_MILLIS = 3_600_000;

    private final ChronoUnit unit;
    private final ZoneId zone;
    private long startMillis;
    private long endMillis;

    CalendarGrid(Window.Calendar window) {
        this.unit = window.unit();
        this.zone = window.zone();
    }

    @Override
    public long sliceStart(long time) {
        locate(time);
        return startMillis;
    }

    @Override
    public long sliceEnd(long time) {
        locate(time);
        return endMillis;
    }

    @Override
    public long firstEnd(long time) {
        return sliceEnd(time);
    }

    @Override
    public long lastEnd(long time) {
        return sliceEnd(time);
    }

    @Override
    public long start(long end) {
        return sliceStart(end - 1);
    }

    @Override
    public long end(long start) {
        return sliceEnd(start);
    }

    private void locate(long time) {
        if (time >= startMillis && time < endMillis) {
            return;
        }
        if (unit == ChronoUnit.HOURS) {
            locateHour(time);
        } else {
            locateDays(time);
        }
    }

    /** A change of the clocks ends an hour, so an hour that comes twice is two windows. */
    private void locateHour(long time) {
        ZoneRules rules = zone.getRules();
        Instant instant = Instant.ofEpochMilli(time);
        long hour = time - Math.floorMod(time + 1000L * rules.getOffset(instant).getTotalSeconds(), HOUR_MILLIS);
        ZoneOffsetTransition before = rules.previousTransition(instant.plusMillis(1));
        ZoneOffsetTransition after = rules.nextTransition(instant);
        startMillis = before == null ? hour : Math.max(hour, 1000 * before.toEpochSecond());
        endMillis = Math.min(hour + HOUR_MILLIS, after == null ? Long.MAX_VALUE : 1000 * after.toEpochSecond());
    }

    /** Where the clocks go back across midnight, the new day starts at the first midnight. */
    private void locateDays(long time) {
        LocalDate date = LocalDate.ofInstant(Instant.ofEpochMilli(time), zone);
        LocalDate first = switch (unit) {
            case WEEKS -> date.with(DayOfWeek.MONDAY);
            case MONTHS -> date.withDayOfMonth(1);
            case YEARS -> date.withDayOfYear(1);
            default -> date;
        };
        if (midnight(first.plus(1, unit)) <= time) {
            first = first.plus(1, unit);
        }
        startMillis = midnight(first);
        endMillis = midnight(first.plus(1, unit));
    }

    private long midnight(LocalDate date) {
        return date.atStartOfDay(zone).toInstant().toEpochMilli();
    }
}
