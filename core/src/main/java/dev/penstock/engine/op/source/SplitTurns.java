package dev.penstock.engine.op.source;

import static java.util.Objects.requireNonNull;

import dev.penstock.operator.Flow;
import dev.penstock.operator.OperatorContext;
import org.jspecify.annotations.Nullable;

/** Chooses which of a task's splits is read next: each in turn, or the earliest in event time. Pauses while all are empty. */
final class SplitTurns {
    private static final long MAX_POLL_PAUSE_MILLIS = 20;

    private final TaskSplits splits;
    private final TimeBoard.Post post;
    private final OperatorContext context;
    private final Flow flow;
    private @Nullable TimeOrder order;
    private int nextTurn;
    private int emptyTurns;
    private long pollPauseMillis = 1;

    interface Taker {
        /** Begins a turn of at most that many items. */
        void take(OpenSplit split, int items) throws Exception;
    }

    SplitTurns(TaskSplits splits, TimeBoard.Post post, OperatorContext context) {
        this.splits = splits;
        this.post = post;
        this.context = context;
        this.flow = context.flow();
    }

    void orderByTime(boolean canReopen) {
        order = new TimeOrder(splits, canReopen);
    }

    /** Lets waiting splits take turns: all that are endless, or else the next when none is open. */
    void admit(boolean areEndless) throws Exception {
        if (order != null) {
            order.admit();
        }
        while (!splits.waiting.isEmpty() && (splits.open.isEmpty() || areEndless)) {
            splits.open.add(splits.waiting.removeFirst());
        }
    }

    /** Offers the next turn, unless its split is too far ahead. Returns false if the task should pause. */
    boolean offer(Taker taker) throws Exception {
        if (emptyTurns >= splits.open.size()) {
            emptyTurns = 0;
            flow.wakeIn(pollPauseMillis);
            pollPauseMillis = Math.min(2 * pollPauseMillis, MAX_POLL_PAUSE_MILLIS);
            return false;
        }
        OpenSplit earliest = order == null ? null : order.earliest();
        if (earliest != null) {
            return offerInOrder(requireNonNull(order), earliest, taker);
        }
        nextTurn %= splits.open.size();
        OpenSplit split = splits.open.get(nextTurn++);
        emptyTurns++;
        if (isTooFarAhead(split)) {
            flow.wakeIn(1);
            return true;
        }
        taker.take(split, split.lead.allowedItems());
        return true;
    }

    private boolean offerInOrder(TimeOrder order, OpenSplit earliest, Taker taker) throws Exception {
        if (order.isTooFarAhead(earliest, post, context)) {
            flow.wakeIn(1);
            return false;
        }
        emptyTurns++;
        taker.take(earliest, order.beginTurn(earliest));
        return true;
    }

    private boolean isTooFarAhead(OpenSplit split) {
        return !splits.clocks.isEmpty()
                && split.lead.isTooLong(splits.clocks.get(0).watermarkOf(split), post, context);
    }

    /** Notes that the turn has read some items. */
    void count(int items) {
        if (order != null) {
            order.count(items);
        }
        emptyTurns = 0;
        pollPauseMillis = 1;
    }

    /** Notes that a turn without items was still of use, so that no pause is due. */
    void noteProgress() {
        emptyTurns = 0;
    }

    /** Drops the split whose turn it was, which has ended. */
    void remove(OpenSplit split) {
        splits.open.remove(split);
        splits.current = null;
        nextTurn = Math.max(0, nextTurn - 1);
        emptyTurns = 0;
    }
}
