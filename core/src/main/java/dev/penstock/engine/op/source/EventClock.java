package dev.penstock.engine.op.source;

import static java.util.Objects.requireNonNull;

import dev.penstock.operator.Doubt;
import dev.penstock.operator.Flow;
import dev.penstock.operator.Operator;
import dev.penstock.operator.OperatorContext;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;

/** The event time of one timestamp operator: a watermark for each of the task's splits, and the least of them. */
final class EventClock {
    private final TaskSplits splits;
    private final int index;
    private final TimestampStep step;
    private final long lagMillis;
    private final InstantSource wallClock;
    private final Flow flow;
    private final Plausibility plausibility;

    /** For each split whose last events were unlikely, their timestamps. */
    private final Map<OpenSplit, List<Long>> doubted = new WeakHashMap<>();

    /** The times of the split that is being read; or none, while each of its events must be judged. */
    private long[] latestMillis = {};

    /** Events up to this time need not be judged. */
    private long limitMillis;

    /** The most that the task may tell others; see {@link Discovery}. */
    private long ceilingMillis = Long.MAX_VALUE;

    private long finishedMillis = Operator.NO_TIME;

    EventClock(TaskSplits splits, TimestampStep step, OperatorContext context) {
        this.splits = splits;
        this.index = splits.clocks.size();
        this.step = step;
        this.lagMillis = step.lagMillis();
        this.wallClock = context.clock();
        this.flow = context.flow();
        this.plausibility = new Plausibility(step.maxLeadMillis(), wallClock);
        splits.clocks.add(this);
    }

    void enter(OpenSplit split) {
        latestMillis = split.latestMillis;
        limitMillis = Operator.NO_TIME;
        if (latestMillis[index] != Operator.NO_TIME) {
            limitMillis = plausibility.limitMillis(latestMillis[index]);
            flow.hear(new Doubt(Long.MAX_VALUE, limitMillis));
        }
        if (doubted.containsKey(split)) {
            // This sends every event to be judged, at no cost to those of other splits.
            latestMillis = new long[index + 1];
            latestMillis[index] = Operator.NO_TIME;
            limitMillis = Operator.NO_TIME;
        }
    }

    /**
     * Notes an event of the current split. Watermarks normally leave once a turn. If the source has just one split, one
     * leaves ahead of any event that trails it, so that which events are late depends on the input alone.
     */
    void observe(long timestamp) {
        long latest = latestMillis[index];
        if (timestamp > latest) {
            if (timestamp <= limitMillis) {
                latestMillis[index] = timestamp;
            } else {
                judge(timestamp);
            }
        } else if (timestamp < latest - lagMillis && splits.isOnlySplit) {
            publishInFull();
        }
    }

    private void judge(long timestamp) {
        OpenSplit split = requireNonNull(splits.current);
        List<Long> run = doubted.computeIfAbsent(split, none -> new ArrayList<>());
        split.latestMillis[index] = plausibility.advance(split.latestMillis[index], timestamp, run);
        if (run.isEmpty()) {
            doubted.remove(split);
        }
        if (timestamp > split.latestMillis[index]) {
            flow.hear(new Doubt(timestamp, Operator.NO_TIME));
        } else if (timestamp < watermarkOf(split) && splits.isOnlySplit) {
            publishInFull();
        }
        enter(split);
    }

    private void publishInFull() {
        ceilingMillis = Math.max(ceilingMillis, splitsMillis());
        splits.chain.publishWatermarks();
    }

    /** Lets time come up to where the splits are now, and no further. No split is ever late by ingestion time. */
    void holdAtPresent() {
        if (step.origin() != TimestampStep.Origin.INGESTION) {
            ceilingMillis = splitsMillis();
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
        doubted.remove(split);
        finishedMillis = Math.max(finishedMillis, watermarkOf(split));
    }

    long watermarkOf(OpenSplit split) {
        return split.latestMillis[index] == Operator.NO_TIME ? Operator.NO_TIME : split.latestMillis[index] - lagMillis;
    }

    long watermarkMillis() {
        return Math.min(ceilingMillis, splitsMillis());
    }

    /** The watermark of the slowest split that is not idle, or of the fastest if all are. */
    private long splitsMillis() {
        if (!splits.waiting.isEmpty()) {
            return Operator.NO_TIME;
        }
        long slowest = splits.parked.isEmpty() ? Long.MAX_VALUE : watermarkOf(splits.parked.first());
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
