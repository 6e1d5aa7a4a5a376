package dev.penstock.engine.task;

import dev.penstock.codec.Codecs;
import dev.penstock.engine.operator.Operators;
import dev.penstock.engine.table.Key;
import dev.penstock.job.Failure;
import dev.penstock.job.Metric;
import dev.penstock.plan.Flow;
import dev.penstock.plan.ItemQueue;
import dev.penstock.plan.Link;
import dev.penstock.plan.Operator;
import dev.penstock.plan.OperatorContext;
import dev.penstock.plan.Receiver;
import dev.penstock.plan.Traits;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The context of one operator: its outputs, and where its failures and late events go. */
final class UnitContext extends StageContext implements OperatorContext {
    private static final long LATE_WARNING_INTERVAL_MILLIS = 60_000;

    private final Chain chain;
    private final int unit;
    private final boolean canGetItems;
    private final Map<Integer, Receiver> outputs;

    /** When a stage may next warn of a late event. */
    private static final class LateWarnings {
        final AtomicLong dueMillis = new AtomicLong(Long.MIN_VALUE);
    }

    private @Nullable LateWarnings lateWarnings;

    UnitContext(TaskWiring wiring, Chain chain, int unit, Map<Integer, Receiver> outputs) {
        super(
                wiring.environment(),
                wiring.segment().units().get(unit).stage(),
                wiring.index(),
                wiring.segment().parallelism(),
                wiring.wake());
        this.chain = chain;
        this.unit = unit;
        this.canGetItems = wiring.canGetItems();
        this.outputs = outputs;
    }

    @Override
    public Flow flow() {
        return chain.flow;
    }

    @Override
    public Traits input() {
        return stage.input();
    }

    @Override
    public boolean canGetItems() {
        return canGetItems;
    }

    @Override
    public Receiver output(int port) {
        Receiver receiver = outputs.get(port);
        return receiver != null ? receiver : Operators.fanOut(List.of());
    }

    @Override
    public boolean isConnected(int port) {
        return outputs.containsKey(port);
    }

    @Override
    public void failed(Object item, Throwable cause) {
        failed(item, cause, true);
    }

    @Override
    public void failedAfterWaiting(Object item, Throwable cause) {
        failed(item, cause, false);
    }

    private void failed(Object item, Throwable cause, boolean isLatest) {
        chain.heap.beforeReporting(cause);
        chain.checkNotFailed();
        String location = isLatest ? chain.locationAt(unit) : null;
        if (!isConnected(Link.FAILURES) || !StageFailure.isSkippable(cause)) {
            throw chain.fail(StageFailure.onItem(stage.name(), item, location, cause));
        }
        count(Metric.FAILURES, 1);
        output(Link.FAILURES).item(new Failure(stage.name(), item, location, (Exception) cause), Operator.NO_TIME);
    }

    @Override
    public RuntimeException fatal(Throwable cause) {
        chain.heap.beforeReporting(cause);
        return chain.fail(StageFailure.of(stage.name(), cause));
    }

    @Override
    public void late(Object item, long timestamp, long watermarkMillis) {
        long count = environment.counters().add(stage.id(), Metric.LATE_EVENTS, 1);
        if (lateWarnings == null) {
            lateWarnings = shared(LateWarnings.class, LateWarnings::new);
        }
        long nowMillis = environment.scheduler().uptimeMillis();
        long dueMillis = lateWarnings.dueMillis.get();
        if (nowMillis >= dueMillis
                && lateWarnings.dueMillis.compareAndSet(dueMillis, nowMillis + LATE_WARNING_INTERVAL_MILLIS)) {
            Log.warn("Stage \"" + stage.name() + "\" got an event " + (watermarkMillis - timestamp)
                    + " ms behind the watermark, too late to count (" + count + " so far). "
                    + (isConnected(Link.LATE)
                            ? "It went to lateEvents()."
                            : "Allow a longer lag, or read lateEvents().")
                    + " If all events are late, event time may have gone wrong: see JobConfig.rewindEventTime.");
        }
        output(Link.LATE).item(item, Operator.NO_TIME);
    }

    @Override
    public void count(Metric metric, long amount) {
        environment.counters().add(stage.id(), metric, amount);
    }

    @Override
    public <S> S shared(Class<S> type, Supplier<S> create) {
        return type.cast(environment.shared().computeIfAbsent(List.of(stage.id(), type), key -> create.get()));
    }

    @Override
    public int keyGroup(Object key) {
        return new Key().set(key).group();
    }

    @Override
    public Codecs codecs() {
        return environment.codecs();
    }

    @Override
    public ItemQueue newQueue(String name) {
        return environment.spill().newQueue(name, this);
    }
}
