package dev.penstock.engine.op.source;

import static java.util.Objects.requireNonNull;

import dev.penstock.io.PartedSource;
import dev.penstock.operator.Operator;
import dev.penstock.operator.OperatorContext;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/** Gives each turn of a task to the part of its split that is furthest behind in event time, or else to the first. */
final class PartTurns {
    /** How many items a task may read beyond the time of the others. */
    private static final int MAX_LEAD_ITEMS = 262_144;

    private static final int MAX_DOUBLINGS = 30;

    private final PartRounds rounds;
    private final Runnable wake;
    private final OpenSplit split;
    private final int index;
    private final int clocks;

    /** To the clocks, each part is a split of its own for as long as its source knows it. */
    private final Map<Object, OpenSplit> times = new WeakHashMap<>();

    private final PriorityQueue<Part> unread =
            new PriorityQueue<>(Comparator.comparingLong(Part::millis).thenComparingInt(Part::order));
    private PartedSource.@Nullable Reader<?> opened;
    private @Nullable Part current;
    private boolean isOnlyPart;
    private long roundsBeforeQuiet;
    private long markMillis = Operator.NO_TIME;
    private long itemsSinceMark;

    private record Part(Object id, OpenSplit time, int order, int turns) {
        long millis() {
            return time.latestMillis.length == 0 ? 0 : time.latestMillis[0];
        }
    }

    /** Takes up the split, which is the task's only one. {@code restoredMillis} is the least time that any split saved. */
    PartTurns(
            PartedSource<?> source, TaskSplits splits, OpenSplit split, long restoredMillis, OperatorContext context) {
        this.split = split;
        this.index = context.index();
        this.clocks = splits.clocks.size();
        this.rounds = context.shared(
                PartRounds.class,
                () -> new PartRounds(source.openParts(splits.all, context), splits.all.size(), clocks, restoredMillis));
        this.wake = context::wake;
        Arrays.fill(split.latestMillis, restoredMillis);
    }

    PartedSource.Reader<?> open() {
        opened = rounds.open(index, wake);
        return opened;
    }

    /** Chooses a part, if there is one to read now, and returns the split whose time its items move. */
    OpenSplit beginTurn() throws Exception {
        PartedSource.Reader<?> reader = requireNonNull(opened);
        if (unread.isEmpty()) {
            for (Object id : rounds.take(index)) {
                OpenSplit time = times.computeIfAbsent(id, unused -> new OpenSplit(split.split, clocks));
                time.reader = reader;
                unread.add(new Part(id, time, unread.size(), 0));
            }
            isOnlyPart = rounds.hasOnePart();
            markMillis = Operator.NO_TIME;
        }
        current = unread.isEmpty() || isTooFarAhead() ? null : unread.remove();
        reader.choose(current == null ? null : current.id());
        // Time that moves with each item makes lateness depend on the input alone.
        return current == null || isOnlyPart ? split : current.time();
    }

    private boolean isTooFarAhead() {
        if (clocks > 0 && itemsSinceMark >= MAX_LEAD_ITEMS) {
            if (rounds.slowestMillis(0) < markMillis) {
                return true;
            }
            markMillis = unread.element().millis();
            itemsSinceMark = 0;
        }
        return false;
    }

    /** A part whose time is not known gives only as many items as it takes to learn it, since it may be far ahead. */
    int allowedItems() {
        return current != null && !isOnlyPart && current.millis() == Operator.NO_TIME
                ? 1 << Math.min(current.turns(), MAX_DOUBLINGS)
                : Integer.MAX_VALUE;
    }

    void count(int items) {
        itemsSinceMark += items;
    }

    /** Moves the split's time on, and returns whether the turn went to a part. */
    boolean endTurn() throws Exception {
        Part part = current;
        if (part != null) {
            PartedSource.Reader<?> reader = requireNonNull(opened);
            if (reader.hasNext()) {
                unread.add(new Part(part.id(), part.time(), part.order(), part.turns() + 1));
            } else if (reader.wasCutShort()) {
                rounds.cutShort();
                unread.clear();
            }
            long[] slowestMillis = new long[clocks];
            Arrays.setAll(slowestMillis, this::slowestMillis);
            rounds.report(index, (isOnlyPart ? split : part.time()).latestMillis, slowestMillis);
            if (unread.isEmpty()) {
                rounds.finish();
            }
        }
        rounds.moveToNow(split.latestMillis);
        return part != null;
    }

    private long slowestMillis(int clock) {
        if (unread.isEmpty()) {
            return Long.MAX_VALUE;
        }
        return clock == 0
                ? unread.element().millis()
                : unread.stream()
                        .mapToLong(part -> part.time().latestMillis[clock])
                        .min()
                        .orElseThrow();
    }

    /** Whether no task has had anything to read since this was last asked. Thus the tasks fall idle and return together. */
    boolean isCaughtUp() {
        long before = roundsBeforeQuiet;
        roundsBeforeQuiet = rounds.roundsBeforeQuiet();
        return roundsBeforeQuiet >= 0 && roundsBeforeQuiet == before;
    }
}
