package dev.penstock.engine.op.source;

import dev.penstock.operator.Operator;
import dev.penstock.operator.OperatorContext;
import org.jspecify.annotations.Nullable;

/**
 * Reads a task's bounded splits in order of time, so that windows close as they would over one split. The turn always goes
 * to the split that is furthest behind. One that has no time yet counts as that, so each is first read just far enough to
 * learn where it starts. Since each may hold a file open, those that are furthest ahead are closed until they are due.
 */
final class TimeOrder {
    private static final int MAX_OPEN_SPLITS = 64;
    private static final int MIN_TURN_ITEMS = 256;

    /** Splits that cover the same period share this many items in a round of turns. */
    private static final int ROUND_ITEMS = 65_536;

    private final TaskSplits splits;
    private final boolean canReopen;

    /** The task keeps pace with others as a whole, or many short splits would let it run ahead without limit. */
    private final SplitAlignment lead = new SplitAlignment();

    private @Nullable OpenSplit last;
    private int turnItems;

    /** Takes over the task's waiting splits. Unless the source {@code canReopen} them, they stay open once they are. */
    TimeOrder(TaskSplits splits, boolean canReopen) {
        this.splits = splits;
        this.canReopen = canReopen && splits.clocks.size() == 1;
        splits.waiting.removeIf(split -> split.timeMillis() != Operator.NO_TIME && splits.parked.add(split));
    }

    /** Lets in the splits that are due, in place of others if need be. Called between turns. */
    void admit() throws Exception {
        while (!splits.waiting.isEmpty() || !splits.parked.isEmpty()) {
            OpenSplit due = splits.waiting.isEmpty() ? splits.parked.first() : splits.waiting.getFirst();
            if (splits.open.size() >= MAX_OPEN_SPLITS && !parkOneAfter(due.timeMillis())) {
                return;
            }
            if (splits.waiting.poll() == null) {
                splits.parked.remove(due);
            }
            splits.open.add(due);
        }
    }

    private boolean parkOneAfter(long millis) throws Exception {
        OpenSplit latest = null;
        for (OpenSplit split : splits.open) {
            if (canReopen && split.timeMillis() > (latest == null ? millis : latest.timeMillis()) && split.canPark()) {
                latest = split;
            }
        }
        if (latest == null) {
            return false;
        }
        latest.park();
        splits.open.remove(latest);
        splits.parked.add(latest);
        return true;
    }

    /** The open split that is furthest behind. Null if that has nothing for now, so that all should take turns. */
    @Nullable
    OpenSplit earliest() {
        OpenSplit earliest = splits.open.get(0);
        for (OpenSplit split : splits.open) {
            earliest = split.timeMillis() < earliest.timeMillis() ? split : earliest;
        }
        return earliest.caughtUpSinceMillis == Operator.NO_TIME ? earliest : null;
    }

    /** Whether even the earliest split must wait for other tasks. */
    boolean isTooFarAhead(OpenSplit earliest, TimeBoard.Post post, OperatorContext context) {
        long watermarkMillis = splits.clocks.get(0).watermarkOf(earliest);
        return watermarkMillis != Operator.NO_TIME
                && lead.isTooLong(watermarkMillis, post, context)
                && watermarkMillis > post.slowestBacklogOfGroup();
    }

    /** How many items the earliest split may read. Its turns grow for as long as it stays the earliest. */
    int beginTurn(OpenSplit earliest) {
        int share = Math.max(MIN_TURN_ITEMS, ROUND_ITEMS / (splits.open.size() + splits.parked.size()));
        int first = earliest.timeMillis() == Operator.NO_TIME ? 1 : share;
        turnItems = Math.min(earliest == last ? Math.max(first, 2 * turnItems) : first, lead.allowedItems());
        last = earliest;
        return turnItems;
    }

    void count(int items) {
        lead.count(items);
    }
}
