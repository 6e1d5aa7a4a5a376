package dev.penstock.io.memory;

import java.util.TimeZone;

/** Prints times for people, without the classes that a {@code DateTimeFormatter} loads. */
public final class TimeOfDay {
    private TimeOfDay() {}

    /** The time in the JVM's zone, as in {@code 09:15:02.104}. */
    public static String format(long epochMillis) {
        int millis = Math.floorMod(epochMillis + TimeZone.getDefault().getOffset(epochMillis), 86_400_000);
        return digits(millis / 3_600_000, 100)
                + ':'
                + digits(millis / 60_000 % 60, 100)
                + ':'
                + digits(millis / 1000 % 60, 100)
                + '.'
                + digits(millis % 1000, 1000);
    }

    private static String digits(int value, int limit) {
        return Integer.toString(limit + value).substring(1);
    }
}
