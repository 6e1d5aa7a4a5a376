package dev.penstock.engine.task;

import static java.util.Objects.requireNonNull;

import dev.penstock.engine.batch.BatchOperators;
import dev.penstock.engine.exchange.Channel;
import dev.penstock.engine.exchange.Outlet;
import dev.penstock.engine.exchange.Sender;
import dev.penstock.engine.join.StreamJoinOperator;
import dev.penstock.engine.operator.InstanceFoldOperator;
import dev.penstock.engine.operator.Operators;
import dev.penstock.engine.priority.HashJoins;
import dev.penstock.engine.priority.PriorityInputs;
import dev.penstock.engine.source.SourceOperator;
import dev.penstock.engine.source.TaskSplits;
import dev.penstock.engine.spill.SpillSpace;
import dev.penstock.engine.state.ProcessOperator;
import dev.penstock.engine.window.WindowOperators;
import dev.penstock.plan.CustomStep;
import dev.penstock.plan.Link;
import dev.penstock.plan.Operator;
import dev.penstock.plan.OperatorContext;
import dev.penstock.plan.Step;
import dev.penstock.plan.step.AggregateStep;
import dev.penstock.plan.step.DistinctStep;
import dev.penstock.plan.step.HashJoinStep;
import dev.penstock.plan.step.InstanceFoldStep;
import dev.penstock.plan.step.JoinStep;
import dev.penstock.plan.step.LimitStep;
import dev.penstock.plan.step.ProcessStep;
import dev.penstock.plan.step.RollingAggregateStep;
import dev.penstock.plan.step.SinkStep;
import dev.penstock.plan.step.SortStep;
import dev.penstock.plan.step.SourceStep;
import dev.penstock.plan.step.StatelessStep;
import dev.penstock.plan.step.StreamJoinStep;
import dev.penstock.plan.step.TimestampStep;
import dev.penstock.plan.step.WindowJoinStep;
import dev.penstock.plan.step.WindowStep;
import dev.penstock.planner.Exchange;
import dev.penstock.planner.Unit;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Picks the operator for each unit of a segment. */
final class OperatorFactory {
    private OperatorFactory() {}

    static Operator create(Unit unit, TaskWiring wiring, @Nullable TaskSplits splits, OperatorContext context)
            throws Exception {
        Operator operator = pick(unit, wiring, splits, context);
        boolean prioritizes = unit.parent() < 0 && unit.stage().priorities().differ();
        return prioritizes ? new PriorityInputs(operator, unit.stage(), context) : operator;
    }

    private static Operator pick(Unit unit, TaskWiring wiring, @Nullable TaskSplits splits, OperatorContext context)
            throws Exception {
        Step step = unit.step();
        SpillSpace space = wiring.environment().spill();
        if (unit.exchange() != null) {
            return sender(step, unit.exchange(), wiring, context);
        } else if (step instanceof StatelessStep stateless) {
            return Operators.stateless(stateless, context);
        } else if (step instanceof SourceStep source) {
            return new SourceOperator(
                    source,
                    requireNonNull(splits),
                    requireNonNull(wiring.source()).post(),
                    () -> wiring.demand().isWanted(unit.stage()),
                    context);
        } else if (step instanceof TimestampStep timestamps) {
            return SourceOperator.timestamps(timestamps, splits, context);
        } else if (step instanceof HashJoinStep join) {
            return HashJoins.create(join, context);
        } else if (step instanceof InstanceFoldStep fold) {
            return new InstanceFoldOperator(fold, unit.stage().node(), context);
        } else if (step instanceof SinkStep sink) {
            return Operators.sink(sink, context);
        } else if (step instanceof AggregateStep aggregate) {
            return Operators.aggregate(aggregate, space, context);
        } else if (step instanceof SortStep sort) {
            return BatchOperators.sort(sort, space, context);
        } else if (step instanceof LimitStep limit) {
            return BatchOperators.limit(
                    limit, () -> wiring.demand().reach(List.of(unit.stage().id())), context);
        } else if (step instanceof JoinStep join) {
            return BatchOperators.join(join, space, context);
        } else if (step instanceof RollingAggregateStep rolling) {
            return Operators.rollingAggregate(rolling, context);
        } else if (step instanceof WindowStep window) {
            return WindowOperators.create(window, context);
        } else if (step instanceof WindowJoinStep join) {
            return WindowOperators.join(join, context);
        } else if (step instanceof ProcessStep process) {
            return new ProcessOperator(process, context);
        } else if (step instanceof StreamJoinStep join) {
            return StreamJoinOperator.create(join, context);
        } else if (step instanceof DistinctStep) {
            return context.input().bounded() ? BatchOperators.distinct(space, context) : Operators.distinct(context);
        }
        return ((CustomStep) step).createOperator(context);
    }

    /** A stage whose failures are read gets its items unfolded, so that each failure is that of one item. */
    private static Sender sender(Step step, Exchange exchange, TaskWiring wiring, OperatorContext context) {
        List<Channel> channels = requireNonNull(wiring.outputs().get(exchange.id()));
        int batchSize = wiring.environment().engine().getBatchSize();
        Outlet outlet = new Outlet(exchange, wiring.index(), channels, batchSize, context.flow());
        boolean mayFold = !context.isConnected(Link.FAILURES);
        if (mayFold && step instanceof AggregateStep aggregate) {
            return Operators.aggregateSender(aggregate, exchange.routing(), outlet, context);
        }
        if (mayFold && step instanceof WindowStep window && window.canFold()) {
            return WindowOperators.sender(window, exchange.routing(), outlet, context);
        }
        if (step instanceof SortStep sort) {
            return BatchOperators.sortSender(sort, wiring.environment().spill(), outlet, context);
        }
        return Sender.of(exchange.routing(), outlet, context);
    }
}
