package dev.penstock.engine.op.source;

import dev.penstock.operator.Operator;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Collections;
import java.util.List;

/** Decides how far an event may move its split's time, so that one wrong timestamp cannot make all later events late. */
final class Plausibility {
    private static final long MAX_STEP_MILLIS = Duration.ofDays(366).toMillis();
    private static final long DEFAULT_LEAD_MILLIS = Duration.ofHours(1).toMillis();

    /** This many events in a row make a time true, however unlikely it is. */
    private static final int AGREEING_EVENTS = 3;

    /** A clock before this was never set, as in a test, and all that it can tell is that some times are absurd. */
    private static final long SET_CLOCK_MILLIS =
            Instant.parse("1980-01-01T00:00:00Z").toEpochMilli();

    private static final long ABSURD_MILLIS =
            Instant.parse("2200-01-01T00:00:00Z").toEpochMilli();

    private final long maxLeadMillis;
    private final InstantSource wallClock;

    Plausibility(long maxLeadMillis, InstantSource wallClock) {
        this.maxLeadMillis = maxLeadMillis;
        this.wallClock = wallClock;
    }

    /** The greatest timestamp that a split which has come this far believes at once. */
    long limitMillis(long latestMillis) {
        long nowMillis = wallClock.millis();
        long stepMillis = latestMillis == Operator.NO_TIME ? Long.MAX_VALUE : latestMillis + MAX_STEP_MILLIS;
        if (maxLeadMillis != TimestampStep.ANY_LEAD) {
            return Math.min(stepMillis, nowMillis + maxLeadMillis);
        }
        long futureMillis = nowMillis < SET_CLOCK_MILLIS ? ABSURD_MILLIS : nowMillis + DEFAULT_LEAD_MILLIS;
        return latestMillis > futureMillis ? stepMillis : Math.min(stepMillis, futureMillis);
    }

    /**
     * Returns a split's time after an event.
     *
     * @param doubted the timestamps of the split's last events, as far back as all were unlikely; it is kept up to date
     */
    long advance(long latestMillis, long timestamp, List<Long> doubted) {
        if (timestamp <= limitMillis(latestMillis)) {
            doubted.clear();
            return Math.max(latestMillis, timestamp);
        }
        if (timestamp <= wallClock.millis() + maxLeadMillis) {
            doubted.add(timestamp);
        }
        return doubted.size() < AGREEING_EVENTS ? latestMillis : believe(doubted);
    }

    /** The events agree only that time has come as far as the earliest of them, so the others are judged again from there. */
    private long believe(List<Long> doubted) {
        List<Long> events = List.copyOf(doubted);
        long latestMillis = Collections.min(events);
        doubted.clear();
        for (long timestamp : events) {
            latestMillis = advance(latestMillis, timestamp, doubted);
        }
        return latestMillis;
    }
}
