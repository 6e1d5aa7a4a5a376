package dev.penstock.engine.source;

import dev.penstock.plan.Operator;
import dev.penstock.plan.step.TimestampStep;
import java.time.InstantSource;

/** The event time of one timestamp operator: a watermark for each of the task's splits, and the least of them. */
final class EventClock {
    private final TaskSplits splits;
    private final int index;
    private final TimestampStep step;
    private final long lagMillis;
    private final InstantSource wallClock;

    /** The times of the split that is being read. */
    private long[] latestMillis = {};

    private long leadLimitMillis;
    private long finishedMillis = Operator.NO_TIME;

    EventClock(TaskSplits splits, TimestampStep step, InstantSource wallClock) {
        this.splits = splits;
        this.index = splits.clocks.size();
        this.step = step;
        this.lagMillis = step.lagMillis();
        this.wallClock = wallClock;
        this.leadLimitMillis = wallClock.millis() + step.maxLeadMillis();
        splits.clocks.add(this);
    }

    void enter(OpenSplit split) {
        latestMillis = split.latestMillis;
    }

    /**
     * Notes an event of the current split. Watermarks normally leave once a turn. If the source has just one split, one
     * leaves ahead of any event that trails it, so that which events are late depends on the input alone.
     */
    void observe(long timestamp) {
        long latest = latestMillis[index];
        if (timestamp > latest) {
            if (timestamp <= leadLimitMillis) {
                latestMillis[index] = timestamp;
            } else {
                observeAtLimit(timestamp);
            }
        } else if (timestamp < latest - lagMillis && splits.isOnlySplit) {
            splits.chain.publishWatermarks();
        }
    }

    private void observeAtLimit(long timestamp) {
        leadLimitMillis = wallClock.millis() + step.maxLeadMillis();
        if (timestamp <= leadLimitMillis) {
            latestMillis[index] = timestamp;
        }
    }

    /** With ingestion time, moves all splits on to the wall clock, which may not go back, and returns it. */
    long ingest() {
        if (step.origin() != TimestampStep.Origin.INGESTION) {
            return Operator.NO_TIME;
        }
        long nowMillis = wallClock.millis();
        for (OpenSplit split : splits.open) {
            nowMillis = Math.max(nowMillis, split.latestMillis[index]);
        }
        for (OpenSplit split : splits.open) {
            split.latestMillis[index] = nowMillis;
        }
        return nowMillis;
    }

    void finished(OpenSplit split) {
        finishedMillis = Math.max(finishedMillis, watermarkOf(split));
    }

    long watermarkOf(OpenSplit split) {
        return split.latestMillis[index] == Operator.NO_TIME ? Operator.NO_TIME : split.latestMillis[index] - lagMillis;
    }

    /** The watermark of the slowest split that is not idle, or of the fastest if all are. */
    long watermarkMillis() {
        if (!splits.waiting.isEmpty()) {
            return Operator.NO_TIME;
        }
        long slowest = Long.MAX_VALUE;
        long fastest = finishedMillis;
        for (OpenSplit split : splits.open) {
            slowest = split.idle ? slowest : Math.min(slowest, watermarkOf(split));
            fastest = Math.max(fastest, watermarkOf(split));
        }
        if (slowest != Long.MAX_VALUE) {
            return slowest;
        }
        return fastest == Operator.NO_TIME ? fastest : fastest + splits.advanceMillis;
    }
}
