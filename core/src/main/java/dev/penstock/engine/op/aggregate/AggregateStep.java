package dev.penstock.engine.op.aggregate;

import dev.penstock.aggregate.Aggregate;
import dev.penstock.engine.exchange.Outlet;
import dev.penstock.engine.table.Fold;
import dev.penstock.engine.table.KeyExtractor;
import dev.penstock.function.Fn;
import dev.penstock.jit.ClassCopies;
import dev.penstock.operator.BatchReceiver;
import dev.penstock.operator.Operator;
import dev.penstock.operator.OperatorContext;
import dev.penstock.operator.Routing;
import dev.penstock.operator.Traits;
import dev.penstock.plan.Link;
import dev.penstock.plan.Node;
import dev.penstock.plan.Step;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Aggregates all of its input, by key or as a whole, and emits when that ends. */
public record AggregateStep(Aggregate<Object, ?, ?> aggregate, boolean keyed) implements Step {
    @Override
    public String kind() {
        return "aggregate";
    }

    @Override
    public String stateSignature() {
        return (keyed ? "keyed " : "") + "aggregate " + aggregate.name();
    }

    @Override
    public int maxParallelism() {
        return keyed ? Node.MAX_PARALLELISM : 1;
    }

    @Override
    public Traits output(List<Traits> inputs) {
        return Traits.merge(inputs)
                .requireBounded("Aggregate in a window, or use rollingAggregate.")
                .withTime(false);
    }

    @Override
    public Operator createOperator(OperatorContext context) {
        return createOperator(keyed, context);
    }

    /** Without {@code spills}, the operator combines only the partial results that it is sent. */
    BatchReceiver createOperator(boolean spills, OperatorContext context) {
        Fold fold = fold(context);
        return ClassCopies.instantiate(
                BatchReceiver.class,
                AggregateOperator.class,
                fold,
                new Accumulators(fold, spills, context),
                keyed,
                context.output(Link.MAIN),
                context);
    }

    /** A stage whose failures are read gets its items one by one, so that each failure is that of one item. */
    @Override
    public @Nullable Operator createSender(Routing routing, OperatorContext context) {
        if (context.isConnected(Link.FAILURES)) {
            return null;
        }
        Fn<Object, ?> key = routing.function();
        Outlet outlet = context.facility(Outlet.class);
        return key == null
                ? ClassCopies.instantiate(Operator.class, TotalSender.class, fold(context), outlet, context)
                : ClassCopies.instantiate(
                        Operator.class,
                        PreAggregatingSender.class,
                        KeyExtractor.of(key),
                        fold(context),
                        outlet,
                        context);
    }

    /** Checkpoints and the network need accumulators that a codec can write. */
    private Fold fold(OperatorContext context) {
        boolean isEncoded = context.isCheckpointing() || context.members() > 1;
        return Fold.of(isEncoded ? aggregate : aggregate.singleUse());
    }
}
