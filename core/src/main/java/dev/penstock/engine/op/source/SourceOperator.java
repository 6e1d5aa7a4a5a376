package dev.penstock.engine.op.source;

import static java.util.Objects.requireNonNull;

import dev.penstock.io.PartedSource;
import dev.penstock.io.Source;
import dev.penstock.io.Split;
import dev.penstock.io.SplitOpener;
import dev.penstock.io.StreamSource;
import dev.penstock.jit.ClassCopies;
import dev.penstock.job.CounterScope;
import dev.penstock.job.Metric;
import dev.penstock.operator.Barrier;
import dev.penstock.operator.Committing;
import dev.penstock.operator.Flow;
import dev.penstock.operator.OperatorContext;
import dev.penstock.operator.Producer;
import dev.penstock.operator.StateReader;
import dev.penstock.operator.StateWriter;
import dev.penstock.operator.Stateful;
import dev.penstock.plan.Link;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Reads a task's splits in turns. Everything that a turn read has passed the timestamp operators before the next begins,
 * which is how they know an item's split without it travelling along.
 */
public final class SourceOperator implements Producer, Stateful, Committing {
    private static final int TURN_ITEMS = 8192;

    private final SourceStep step;
    private final TaskSplits splits;
    private final TimeBoard.Post post;
    private final BooleanSupplier isWanted;
    private final OperatorContext context;
    private final Flow flow;
    private final SplitTurns turns;
    private final ReaderCommits commits = new ReaderCommits();
    private final Map<String, Long> restoredMillis = new HashMap<>();
    private @Nullable SplitOpener<?> opener;
    private @Nullable InputProgress progress;
    private Runnable hideLags = () -> {};
    private @Nullable PartTurns parts;
    private @Nullable Discovery discovery;
    private @Nullable OpenSplit turn;
    private boolean cutShort;
    private int turnItemsLeft;
    private long lastItemMillis;

    /** Creates the operator, which ends early once its items are not wanted. The timestamp operators behind it must exist already. */
    public SourceOperator(
            SourceStep step,
            TaskSplits splits,
            TimeBoard.Post post,
            BooleanSupplier isWanted,
            OperatorContext context) {
        this.step = step;
        this.splits = splits;
        this.post = post;
        this.isWanted = isWanted;
        this.context = context;
        this.flow = context.flow();
        this.turns = new SplitTurns(splits, post, context);
    }

    @Override
    public void open() throws Exception {
        opener = step.source().openTask(context);
        hideLags = CounterScope.showLags(context.stageName(), opener.lags(splits.assigned));
        discovery = isEndless() && opener.discovers() ? new Discovery(opener, splits, context.clock()) : null;
        progress = InputProgress.of(step.source(), splits.assigned, context);
        for (Split split : splits.assigned) {
            OpenSplit entry = new OpenSplit(split, splits.clocks.size());
            if (splits.clocks.size() == 1) {
                entry.latestMillis[0] = restoredMillis.getOrDefault(split.id(), NO_TIME);
            }
            if (step.source() instanceof PartedSource<?> source) {
                long leastMillis =
                        restoredMillis.values().stream().min(Long::compare).orElse(NO_TIME);
                parts = new PartTurns(
                        source, splits, entry, splits.clocks.size() == 1 ? leastMillis : NO_TIME, context);
            }
            splits.waiting.add(entry);
        }
        if (step.source() instanceof Source<?> bounded && !splits.clocks.isEmpty() && splits.assigned.size() > 1) {
            turns.orderByTime(bounded.canReopen());
        }
        lastItemMillis = context.clock().millis();
        admitSplits();
    }

    private void admitSplits() throws Exception {
        turns.admit(isEndless());
        if (!splits.clocks.isEmpty()) {
            post.update(context.stageName(), splits, lastItemMillis);
        }
    }

    private boolean isEndless() {
        return step.source() instanceof StreamSource;
    }

    @Override
    public boolean produce() throws Exception {
        // Checkpoints go on after the end, so it must stop where it can be saved.
        if (!isWanted.getAsBoolean() && canSnapshot()) {
            cutShort = true;
            post.withdraw(lastItemMillis);
            return true;
        }
        if (turn == null) {
            return beginTurn();
        }
        if (turnItemsLeft > 0 || !requireNonNull(turn.reader).hasPosition()) {
            return read(turn);
        }
        if (splits.chain.isBehindClocks()) {
            return false;
        }
        endTurn(turn);
        turn = null;
        return true;
    }

    private boolean beginTurn() throws Exception {
        if (discovery != null && discovery.look()) {
            admitSplits();
        }
        return turns.offer(this::giveTurn);
    }

    private void giveTurn(OpenSplit split, int items) throws Exception {
        if (split.reader == null) {
            openReader(split);
        }
        turn = split;
        turnItemsLeft = Math.min(TURN_ITEMS, items);
        splits.enter(parts == null ? split : parts.beginTurn());
        if (parts != null) {
            turnItemsLeft = Math.min(turnItemsLeft, parts.allowedItems());
        }
    }

    private void openReader(OpenSplit split) throws Exception {
        split.reader = parts != null
                ? parts.open()
                : requireNonNull(opener).open(new Split(split.split.id(), split.position()));
        boolean nativeTime = step.isTimedBy(TimestampStep.Origin.NATIVE);
        split.readLoop = ClassCopies.instantiate(
                ReadLoop.class, InlinedReadLoop.class, split.reader, nativeTime, context.output(Link.MAIN), context);
        flow.take();
    }

    private boolean read(OpenSplit split) throws Exception {
        if (split.idle) {
            // Downstream must hear that the split is back before it gets the split's items.
            split.idle = !requireNonNull(split.reader).hasNext() && isCaughtUp(split);
            turnItemsLeft = split.idle ? 0 : turnItemsLeft;
            split.caughtUpSinceMillis = split.idle ? split.caughtUpSinceMillis : NO_TIME;
            return true;
        }
        long ingestionMillis = NO_TIME;
        for (EventClock clock : splits.clocks) {
            ingestionMillis = Math.max(ingestionMillis, clock.ingest());
        }
        int limit = Math.max(1, turnItemsLeft);
        int count = requireNonNull(split.readLoop).read(limit, ingestionMillis);
        boolean caughtUp = count < limit && !flow.isExhausted();
        turnItemsLeft = caughtUp ? 0 : limit - count;
        if (count > 0) {
            context.count(Metric.ITEMS_READ, count);
            if (progress != null) {
                progress.update(split, false);
            }
            split.itemsRead += count;
            split.lead.count(count);
            post.count(count);
            turns.count(count);
            if (parts != null) {
                parts.count(count);
            }
            split.caughtUpSinceMillis = NO_TIME;
            lastItemMillis = context.clock().millis();
        }
        if (caughtUp && isCaughtUp(split)) {
            noteCaughtUp(split);
        } else if (caughtUp) {
            split.caughtUpSinceMillis = NO_TIME;
        }
        // The next call to a blocking reader may wait, so the step ends first and its batches leave.
        return !(caughtUp && count > 0 && step.mayBlock());
    }

    private boolean isCaughtUp(OpenSplit split) throws Exception {
        return parts != null ? parts.isCaughtUp() : requireNonNull(split.reader).isCaughtUp();
    }

    /** Idleness is judged only here, on finding nothing: time that the task spent held up does not count by itself. */
    private void noteCaughtUp(OpenSplit split) {
        long nowMillis = context.clock().millis();
        if (split.caughtUpSinceMillis == NO_TIME) {
            split.caughtUpSinceMillis = nowMillis;
        }
        split.overdue = nowMillis - split.caughtUpSinceMillis >= step.idleTimeoutMillis();
    }

    private void endTurn(OpenSplit split) throws Exception {
        if (parts != null && parts.endTurn()) {
            turns.noteProgress();
        }
        boolean caughtUp = split.caughtUpSinceMillis != NO_TIME;
        if (caughtUp && requireNonNull(split.reader).isFinished()) {
            splits.clocks.forEach(clock -> clock.finished(split));
            turns.remove(split);
            if (progress != null) {
                progress.update(split, true);
            }
            commits.finished(split);
        } else if (caughtUp && split.overdue && isEndless() && !splits.clocks.isEmpty()) {
            split.idle = !step.isTimedBy(TimestampStep.Origin.INGESTION);
        }
        admitSplits();
        boolean advances = step.advanceWhenIdle() && splits.areAllIdle();
        splits.advanceMillis = advances ? post.silenceMillis(context.clock().millis()) : 0;
    }

    @Override
    public boolean isFinished() {
        return cutShort || (splits.open.isEmpty() && discovery == null);
    }

    @Override
    public boolean isIdle() {
        return splits.areAllIdle() || (discovery != null && splits.open.isEmpty());
    }

    /** If it cannot, the turn is cut short: it goes on item by item, so as not to pass the reader's next position. */
    @Override
    public boolean canSnapshot() {
        if (turn == null || requireNonNull(turn.reader).hasPosition()) {
            return true;
        }
        turnItemsLeft = 0;
        return false;
    }

    @Override
    public void prepare(Barrier barrier) throws Exception {
        commits.prepare(splits.open);
    }

    @Override
    public void commit(long checkpointId) throws Exception {
        commits.commit();
    }

    @Override
    public void snapshot(StateWriter out) throws Exception {
        SavedSplits.write(splits, out);
    }

    /** Takes only the splits' times: their positions came through the source's {@code resume}. */
    @Override
    public void restore(StateReader in) throws Exception {
        for (SavedSplits.Saved saved : SavedSplits.read(in)) {
            restoredMillis.put(saved.split().id(), saved.latestMillis());
        }
    }

    @Override
    public void close() throws Exception {
        hideLags.run();
        try (AutoCloseable last = opener == null ? null : opener::close) {
            commits.closeAll(splits.open);
        }
    }
}
