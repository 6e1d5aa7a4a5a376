package dev.penstock.engine.task;

import dev.penstock.engine.exchange.Channel;
import dev.penstock.engine.exchange.Inbox;
import dev.penstock.engine.exchange.Partial;
import dev.penstock.engine.op.stateless.StatelessStep;
import dev.penstock.job.CounterScope;
import dev.penstock.job.Metric;
import dev.penstock.operator.Batch;
import dev.penstock.operator.Operator;
import dev.penstock.planner.PlannedStage;
import dev.penstock.planner.Segment;
import dev.penstock.planner.Unit;
import java.util.List;
import java.util.ListIterator;
import org.jspecify.annotations.Nullable;

/**
 * Measures one task by the step and by the batch, never by the item. At any moment the task is busy for one stage, waits
 * for room, or is idle. Whoever reads the meter first books the time up to now, so a step that hangs shows as it goes.
 *
 * <p>Fused stages cannot be timed apart. Instead each sample of a stack names the stage that all tasks of the segment
 * are busy for until the next sample, which is right on average.
 */
final class TaskMeter {
    /** Samples stop every thread for a moment, so they are taken only this long after someone has read the meter. */
    private static final long WATCH_MILLIS = 5000;

    private enum State {
        IDLE,
        STEPPING,
        /** Between steps, with as many asynchronous calls under way as it may have. */
        CALLING,
        BLOCKED
    }

    final Segment segment;
    private final TaskWiring wiring;
    private final Counters counters;
    private final Scheduler clock;
    private final int head;

    // The task's own.
    private @Nullable Batch batch;
    private long itemsBeforeBatch;
    private int fullChannels;

    // Guarded by this.
    private State state = State.IDLE;
    private long sinceMillis;
    private long watchedUntilMillis = Long.MIN_VALUE;
    private int sampledStage;
    private long items;
    private long bookedItems;
    private long watermarkMillis = Operator.NO_TIME;

    TaskMeter(TaskWiring wiring) {
        this.wiring = wiring;
        this.segment = wiring.segment();
        this.counters = wiring.environment().counters();
        this.clock = wiring.environment().scheduler();
        this.head = segment.head().id();
        this.sampledStage = head;
    }

    /** Puts the meter on the task's channels. It comes before the operators are made. */
    void open() {
        for (ListIterator<Inbox.Input> inputs = wiring.inputs().listIterator(); inputs.hasNext(); ) {
            Inbox.Input input = inputs.next();
            inputs.set(new Inbox.Input(new Metered(input.channel()), input.ordinal(), input.holdsTime()));
        }
        for (List<Channel> outputs : wiring.outputs().values()) {
            for (int i = 0; i < outputs.size(); i++) {
                outputs.set(i, new Metered(outputs.get(i)));
            }
        }
        counters.join(this, wiring.environment().execution());
    }

    synchronized void stepStarts() {
        CounterScope.set(counters);
        enter(State.STEPPING);
    }

    synchronized void stepEnded(boolean awaitsCalls, long inputWatermarkMillis) {
        CounterScope.set(null);
        enter(fullChannels > 0 ? State.BLOCKED : awaitsCalls ? State.CALLING : State.IDLE);
        if (batch != null && !batch.hasNext()) {
            countBatch();
        }
        items = itemsBeforeBatch + (batch == null ? 0 : batch.position);
        watermarkMillis = inputWatermarkMillis;
    }

    private void countBatch() {
        itemsBeforeBatch += batch == null ? 0 : batch.size;
        batch = null;
    }

    private void enter(State next) {
        long nowMillis = clock.uptimeMillis();
        if (nowMillis > sinceMillis && state != State.IDLE) {
            sampledStage = nowMillis < watchedUntilMillis ? sampledStage : head;
            counters.add(
                    state == State.BLOCKED ? head : state == State.CALLING ? callingStage() : sampledStage,
                    state == State.BLOCKED ? Metric.BACKPRESSURE_MILLIS : Metric.BUSY_MILLIS,
                    nowMillis - sinceMillis);
        }
        sinceMillis = nowMillis;
        state = next;
    }

    private int callingStage() {
        for (Unit unit : segment.units()) {
            if (unit.exchange() == null && unit.step() instanceof StatelessStep.MapAsync) {
                return unit.stage().id();
            }
        }
        return head;
    }

    /** Brings the job's counters up to date. Any thread may call this and the methods below. */
    synchronized void read() {
        enter(state);
        watchedUntilMillis = sinceMillis + WATCH_MILLIS;
        counters.add(head, Metric.ITEMS_RECEIVED, items - bookedItems);
        bookedItems = items;
    }

    synchronized long watermarkMillis() {
        return watermarkMillis;
    }

    synchronized boolean wantsSample() {
        return segment.units().size() > 1 && clock.uptimeMillis() < watchedUntilMillis;
    }

    void sampled(PlannedStage stage) {
        for (TaskMeter meter : counters.meters) {
            if (meter.segment.id() == segment.id()) {
                meter.workFor(stage.id());
            }
        }
    }

    private synchronized void workFor(int stage) {
        enter(state);
        sampledStage = stage;
    }

    synchronized void close() {
        CounterScope.set(null);
        enter(State.IDLE);
        read();
        counters.meters.remove(this);
    }

    /** The task's end of a channel. */
    private final class Metered implements Channel {
        private final Channel channel;
        private boolean full;

        Metered(Channel channel) {
            this.channel = channel;
        }

        @Override
        public boolean offer(Batch offered) {
            boolean taken = channel.offer(offered);
            if (taken == full) {
                full = !taken;
                fullChannels += full ? 1 : -1;
            }
            return taken;
        }

        @Override
        public @Nullable Batch poll() {
            Batch next = channel.poll();
            if (next != null) {
                countBatch();
                batch = next;
                if (next.size > 0 && next.items[next.size - 1] instanceof Partial partial) {
                    itemsBeforeBatch += partial.rows().size() - 1;
                }
            }
            return next;
        }
    }
}
