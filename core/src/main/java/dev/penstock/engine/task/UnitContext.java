package dev.penstock.engine.task;

import static java.util.Objects.requireNonNull;

import dev.penstock.engine.exchange.Channel;
import dev.penstock.engine.exchange.Outlet;
import dev.penstock.engine.exchange.Sender;
import dev.penstock.engine.memory.SpillSpace;
import dev.penstock.engine.op.source.TaskSplits;
import dev.penstock.engine.op.stateless.Receivers;
import dev.penstock.engine.table.Key;
import dev.penstock.job.Failure;
import dev.penstock.job.Metric;
import dev.penstock.operator.Flow;
import dev.penstock.operator.ItemQueue;
import dev.penstock.operator.Operator;
import dev.penstock.operator.OperatorContext;
import dev.penstock.operator.Receiver;
import dev.penstock.operator.Routing;
import dev.penstock.operator.Traits;
import dev.penstock.plan.Exchange;
import dev.penstock.plan.Link;
import dev.penstock.planner.Unit;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** The context of one operator: its outputs, and where its failures and late events go. */
final class UnitContext extends StageContext implements OperatorContext {
    private static final long LATE_WARNING_INTERVAL_MILLIS = 60_000;

    private final Chain chain;
    private final int unit;
    private final TaskWiring wiring;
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
        this.wiring = wiring;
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
    public List<Routing> inputRoutings() {
        return stage.node().inputs().stream().map(Link::routing).toList();
    }

    @Override
    public @Nullable String ttlRefusal() {
        return stage.ttlRefusal();
    }

    @Override
    public boolean isOutputWanted() {
        return wiring.demand().isWanted(stage);
    }

    @Override
    public void stopInput() {
        wiring.demand().reach(List.of(stage.id()));
    }

    @Override
    public <F> F facility(Class<F> type) {
        Object facility = null;
        if (type == SpillSpace.class) {
            facility = environment.spill();
        } else if (type == Outlet.class) {
            Exchange exchange =
                    requireNonNull(wiring.segment().units().get(unit).exchange());
            List<Channel> channels = requireNonNull(wiring.outputs().get(exchange.id()));
            facility = new Outlet(
                    exchange, wiring.index(), channels, environment.engine().getBatchSize(), chain.flow);
        } else if (wiring.source() != null) {
            facility = type == TaskSplits.class ? chain.splits : wiring.source().post();
        }
        return type.cast(requireNonNull(facility, type.getName()));
    }

    /** Has the step make its operator, or its sending half. */
    Operator createOperator() throws Exception {
        Unit planned = wiring.segment().units().get(unit);
        if (planned.exchange() != null) {
            Routing routing = planned.exchange().routing();
            Operator own = planned.step().createSender(routing, this);
            return own != null ? own : Sender.of(routing, facility(Outlet.class), this);
        }
        Operator operator = planned.step().createOperator(this);
        return planned.parent() < 0 && stage.priorities().differ()
                ? new PriorityInputs(operator, stage, this)
                : operator;
    }

    @Override
    public boolean canGetItems() {
        return wiring.canGetItems();
    }

    @Override
    public Receiver output(int port) {
        Receiver receiver = outputs.get(port);
        return receiver != null ? receiver : Receivers.all(List.of());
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
    public int keyGroup(Object key) {
        return new Key().set(key).group();
    }

    @Override
    public ItemQueue newQueue(String name) {
        return environment.spill().newQueue(name, this);
    }
}
