package dev.penstock.engine.operator;

import static dev.penstock.jit.ClassCopies.instantiate;

import dev.penstock.engine.batch.Accumulators;
import dev.penstock.engine.exchange.Outlet;
import dev.penstock.engine.exchange.Sender;
import dev.penstock.engine.spill.SpillSpace;
import dev.penstock.engine.table.Fold;
import dev.penstock.engine.table.KeyExtractor;
import dev.penstock.function.Fn;
import dev.penstock.io.SinkWriter;
import dev.penstock.io.TransactionalWriter;
import dev.penstock.jit.ClassCopies;
import dev.penstock.plan.BatchReceiver;
import dev.penstock.plan.Flow;
import dev.penstock.plan.Link;
import dev.penstock.plan.Operator;
import dev.penstock.plan.OperatorContext;
import dev.penstock.plan.Receiver;
import dev.penstock.plan.Routing;
import dev.penstock.plan.step.AggregateStep;
import dev.penstock.plan.step.RollingAggregateStep;
import dev.penstock.plan.step.SinkStep;
import dev.penstock.plan.step.StatelessStep;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes the operators of this package. */
public final class Operators {
    private Operators() {}

    /** The operator of a stateless step. */
    public static Operator stateless(StatelessStep step, OperatorContext context) {
        Receiver next = context.output(Link.MAIN);
        if (step instanceof StatelessStep.Mapper map) {
            Object function = ClassCopies.specialize(Object.class, map.function());
            return instantiate(Operator.class, MapOperator.class, function, next, context);
        } else if (step instanceof StatelessStep.Filter filter) {
            return instantiate(Operator.class, FilterOperator.class, filter.test(), next, context);
        } else if (step instanceof StatelessStep.FlatMap flatMap) {
            return instantiate(Operator.class, FlatMapOperator.class, flatMap.function(), next, context);
        } else if (step instanceof StatelessStep.MapMulti mapMulti) {
            return instantiate(Operator.class, MapMultiOperator.class, mapMulti.function(), next, context);
        } else if (step instanceof StatelessStep.MapUsingService map) {
            ServiceLease lease = new ServiceLease(map.service(), context);
            return instantiate(Operator.class, ServiceMapOperator.class, map.function(), lease, next, context);
        } else if (step instanceof StatelessStep.MapAsync map) {
            return new AsyncMapOperator(map, next, context);
        }
        return instantiate(Operator.class, PassOperator.class, step instanceof StatelessStep.DropEarly, next);
    }

    /** The operator that finishes an aggregate in memory. It combines only the partial results that it is sent. */
    public static Operator aggregate(AggregateStep step, OperatorContext context) {
        return aggregate(step, null, context);
    }

    /** The operator that finishes an aggregate, and spills if it has a {@code space} and must. */
    public static Operator aggregate(AggregateStep step, @Nullable SpillSpace space, OperatorContext context) {
        Fold fold = fold(step, context);
        return instantiate(
                Operator.class,
                AggregateOperator.class,
                fold,
                new Accumulators(fold, step.keyed() ? space : null, context),
                step.keyed(),
                context.output(Link.MAIN),
                context);
    }

    /** The sender that folds an aggregate's input before the exchange. */
    public static Sender aggregateSender(AggregateStep step, Routing routing, Outlet outlet, OperatorContext context) {
        Fn<Object, ?> key = routing.function();
        Fold fold = fold(step, context);
        return key == null
                ? instantiate(Sender.class, TotalSender.class, fold, outlet, context)
                : instantiate(Sender.class, FoldingSender.class, KeyExtractor.of(key), fold, outlet, context);
    }

    /** Checkpoints and the network need accumulators that a codec can write. */
    private static Fold fold(AggregateStep step, OperatorContext context) {
        boolean isEncoded = context.isCheckpointing() || context.members() > 1;
        return Fold.of(isEncoded ? step.aggregate() : step.aggregate().singleUse());
    }

    /** The operator of a rolling aggregate. */
    public static Operator rollingAggregate(RollingAggregateStep step, OperatorContext context) {
        Fold fold = Fold.of(step.aggregate());
        return instantiate(Operator.class, RollingAggregateOperator.class, fold, context.output(Link.MAIN), context);
    }

    /** The operator that keeps the first item of each key. */
    public static Operator distinct(OperatorContext context) {
        return instantiate(Operator.class, DistinctOperator.class, context.output(Link.MAIN), context.flow());
    }

    /** Opens a sink's writer and makes its operator. */
    public static Operator sink(SinkStep step, OperatorContext context) throws Exception {
        SinkWriter<Object> writer = step.sink().open(context);
        if (step.isTransactional() != writer instanceof TransactionalWriter) {
            writer.close();
            throw new IllegalStateException(
                    "A sink must open TransactionalWriters if, and only if, it is EXACTLY_ONCE");
        }
        return instantiate(Operator.class, SinkOperator.class, writer, context);
    }

    /** One receiver that feeds all of a list, in order. */
    public static Receiver fanOut(List<Receiver> receivers) {
        if (receivers.size() < 2) {
            return receivers.isEmpty() ? Nowhere.INSTANCE : receivers.get(0);
        }
        int half = receivers.size() / 2;
        Receiver first = fanOut(receivers.subList(0, half));
        return instantiate(Receiver.class, FanOut.class, first, fanOut(receivers.subList(half, receivers.size())));
    }

    /** Feeds a receiver from batches. */
    public static BatchReceiver unbatching(Receiver receiver, Flow flow) {
        return instantiate(BatchReceiver.class, Unbatcher.class, receiver, flow);
    }

    private enum Nowhere implements Receiver {
        INSTANCE;

        @Override
        public void item(Object item, long timestamp) {}
    }
}
