package dev.penstock.internal;

import java.time.Duration;

/** The range of event time, and the checks that keep sums of times and lengths of time from wrapping. */
public final class Millis {
    /** The greatest magnitude of a timestamp or a length of time: about 36 million years. */
    public static final long LIMIT = 1L << 60;

    private Millis() {}

    /** Converts a length of time that must be a whole, positive number of milliseconds. */
    public static long positive(String what, Duration length) {
        if (length.isNegative() || length.isZero()) {
            throw new IllegalArgumentException(what + " must be positive, not " + length);
        }
        return notNegative(what, length);
    }

    /** Converts a length of time that must be a whole number of milliseconds, or zero. */
    public static long notNegative(String what, Duration length) {
        if (length.isNegative() || length.compareTo(Duration.ofMillis(LIMIT)) > 0) {
            throw new IllegalArgumentException(what + " must be from zero to 2^60 ms, not " + length);
        }
        if (!length.equals(Duration.ofMillis(length.toMillis()))) {
            throw new IllegalArgumentException(what + " must be a whole number of milliseconds, not " + length);
        }
        return length.toMillis();
    }

    /** Whether a time lies from a start to before an end. It takes one comparison, which keeps compiled chains small. */
    public static boolean isWithin(long millis, long start, long end) {
        return millis - start + Long.MIN_VALUE < end - start + Long.MIN_VALUE;
    }

    /** Returns a timestamp if it lies within {@link #LIMIT} of the epoch. */
    public static long timestamp(long epochMillis) {
        if (!isWithin(epochMillis, -LIMIT, LIMIT + 1)) {
            throw new IllegalArgumentException("The timestamp " + epochMillis
                    + " is more than 2^60 ms from 1970; timestamps are epoch milliseconds, not nanoseconds");
        }
        return epochMillis;
    }
}
