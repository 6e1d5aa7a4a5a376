package dev.penstock.engine.op.join;

import dev.penstock.engine.store.Deadline;
import dev.penstock.engine.store.KeyedStore;
import dev.penstock.engine.table.JoinKeyTypes;
import dev.penstock.engine.table.Key;
import dev.penstock.function.BiFn;
import dev.penstock.internal.Millis;
import dev.penstock.operator.Batch;
import dev.penstock.operator.BatchReceiver;
import dev.penstock.operator.Flow;
import dev.penstock.operator.Operator;
import dev.penstock.operator.OperatorContext;
import dev.penstock.operator.Receiver;
import dev.penstock.operator.Stateful;
import dev.penstock.plan.Link;
import java.util.AbstractMap;
import org.jspecify.annotations.Nullable;

/** What the streaming joins share: a store with both sides of each key, lateness, and dropping items as time passes. */
public abstract sealed class StreamJoinOperator implements BatchReceiver
        permits IntervalJoinOperator, AsOfJoinOperator {
    static final int LEFT = 0;
    static final long NEVER = Deadline.NEVER;

    final Flow flow;

    /** Whether items have event times. If not, they get the wall clock, which then also stands in for the watermark. */
    final boolean timed;

    private final BiFn<Object, @Nullable Object, ?> function;
    private final OperatorContext context;
    private final Receiver next;
    private final JoinKeyTypes keyTypes;
    private final KeyedStore store;
    private final Key key = new Key();

    long watermarkMillis = NO_TIME;

    StreamJoinOperator(StreamJoinStep step, boolean leftWaits, OperatorContext context) {
        this.store = new KeyedStore(new Sides.Format(leftWaits, this::dueMillis));
        this.flow = context.flow();
        this.timed = context.input().timed();
        this.function = step.function();
        this.context = context;
        this.next = context.output(Link.MAIN);
        this.keyTypes = new JoinKeyTypes(context);
    }

    /** Makes the operator of a step. */
    public static Operator create(StreamJoinStep step, OperatorContext context) {
        if (step instanceof StreamJoinStep.Expiring join) {
            long apartMillis = join.ttlMillis() - 1;
            return new IntervalJoinOperator(
                    new StreamJoinStep.Interval(-apartMillis, apartMillis, false, join.function()), context);
        }
        return step instanceof StreamJoinStep.Interval join
                ? new IntervalJoinOperator(join, context)
                : new AsOfJoinOperator((StreamJoinStep.AsOf) step, context);
    }

    /** Whether an item of this input is late if it is behind the watermark. */
    abstract boolean canBeLate(int ordinal);

    /** Stores an item, and begins to emit what it causes at once. */
    abstract void add(Sides sides, int ordinal, Object item, long time);

    /** Goes on with what {@link #add} began. Returns false if it had to pause. */
    boolean emitPending() {
        return true;
    }

    /** The watermark at which {@link #retire} has something to do for a key, or {@link #NEVER}. */
    abstract long dueMillis(Sides sides);

    /** Drops one or more items that are due, with at most one result. */
    abstract void retire(Sides sides);

    /** Whether {@link #retire} ever has a result. If not, the end of input drops everything at once. */
    abstract boolean emitsOnRetiring();

    @Override
    public final Stateful state() {
        return store.savedAs("sides");
    }

    /** Restored keys must be of the same type as those to come on the other side. */
    @Override
    public final void open() {
        for (int slot = store.next(0); slot >= 0; slot = store.next(slot + 1)) {
            keyTypes.check(sidesIn(slot).left.isEmpty() ? 1 - LEFT : LEFT, key.set(store, slot));
        }
    }

    @Override
    public final void consume(int ordinal, Batch batch) {
        store.admit(batch);
        while (batch.hasNext() && flow.take()) {
            int index = batch.position++;
            long time = timed ? batch.timestamps[index] : watermarkMillis;
            keyTypes.check(ordinal, key.set(batch, index));
            if (time < watermarkMillis && canBeLate(ordinal)) {
                context.late(batch.items[index], time, watermarkMillis);
                continue;
            }
            int slot = store.slot(key);
            add(sidesIn(slot), ordinal, batch.items[index], time);
            store.update(slot);
            emitPending();
        }
        retireDue();
    }

    private Sides sidesIn(int slot) {
        if (store.value(slot) instanceof Sides sides) {
            return sides;
        }
        Sides sides = new Sides();
        store.setValue(slot, sides);
        return sides;
    }

    @Override
    public final void watermark(long watermarkMillis) {
        if (timed) {
            this.watermarkMillis = watermarkMillis;
            resume();
        }
    }

    @Override
    public final void end() {
        if (!emitsOnRetiring()) {
            store.clear();
        }
        watermarkMillis = 3 * Millis.LIMIT;
        resume();
    }

    @Override
    public final void resume() {
        if (!timed) {
            watermarkMillis = Math.max(watermarkMillis, context.clock().millis());
        }
        if (emitPending()) {
            retireDue();
        }
    }

    private void retireDue() {
        for (int slot; (slot = store.nextDue(Deadline.EXPIRY, watermarkMillis)) >= 0 && flow.take(); ) {
            Sides sides = sidesIn(slot);
            retire(sides);
            if (sides.left.isEmpty() && sides.right.isEmpty()) {
                store.remove(slot);
            } else {
                store.update(slot);
            }
        }
    }

    @SuppressWarnings("NullAway") // The type argument is nullable, which NullAway does not follow.
    final void emit(Object left, @Nullable Object right, long time) {
        long timestamp = timed ? time : NO_TIME;
        Object result;
        try {
            result = function.apply(left, right);
        } catch (Throwable e) {
            context.failed(new AbstractMap.SimpleImmutableEntry<>(left, right), e);
            return;
        }
        if (result != null) {
            next.item(result, timestamp);
        }
    }

    @Override
    public final void afterStep(boolean inputPaused) {
        if (!timed) {
            flow.wakeAt(store.earliestMillis(Deadline.EXPIRY), context.clock());
        }
    }
}
