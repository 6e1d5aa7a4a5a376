package dev.penstock.engine.op.window;

import dev.penstock.aggregate.Aggregate;
import dev.penstock.engine.exchange.Outlet;
import dev.penstock.engine.op.stateless.StatelessStep;
import dev.penstock.engine.table.Fold;
import dev.penstock.engine.table.Key;
import dev.penstock.engine.table.KeyExtractor;
import dev.penstock.function.Fn;
import dev.penstock.jit.ClassCopies;
import dev.penstock.operator.BatchReceiver;
import dev.penstock.operator.Operator;
import dev.penstock.operator.OperatorContext;
import dev.penstock.operator.Receiver;
import dev.penstock.operator.Routing;
import dev.penstock.operator.Traits;
import dev.penstock.plan.Link;
import dev.penstock.plan.Node;
import dev.penstock.plan.Step;
import dev.penstock.window.Window;
import dev.penstock.window.WindowResult;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Aggregates in windows, and emits a {@link WindowResult} for each window and key.
 *
 * @param earlyMillis the time between early results, or 0 for none
 * @param followUp makes something else of the results, as a windowed distinct does
 */
public record WindowStep(
        String kind,
        Window window,
        Aggregate<Object, ?, ?> aggregate,
        boolean keyed,
        long earlyMillis,
        @Nullable StatelessStep followUp)
        implements Step {

    @Override
    public String stateSignature() {
        return (keyed ? "keyed " : "") + aggregate.name() + " in windows, " + window.describe();
    }

    @Override
    public int maxParallelism() {
        return keyed ? Node.MAX_PARALLELISM : 1;
    }

    @Override
    public Traits output(List<Traits> inputs) {
        Traits input = Traits.merge(inputs);
        if (!(window instanceof Window.Count)) {
            input.requireTimed();
        }
        return new Traits(input.bounded(), input.timed(), earlyMillis > 0);
    }

    @Override
    public Operator createOperator(OperatorContext context) {
        return createOperator(context.output(Link.MAIN), context);
    }

    BatchReceiver createOperator(Receiver next, OperatorContext context) {
        Results results = new Results(this, context);
        if (window.isFixed()) {
            return ClassCopies.instantiate(
                    BatchReceiver.class,
                    SliceOperator.class,
                    Grid.of(window),
                    Fold.of(aggregate),
                    results,
                    next,
                    context);
        }
        Class<? extends BatchReceiver> template =
                window instanceof Window.Count ? CountOperator.class : SessionOperator.class;
        Object copy = ClassCopies.specialize(Aggregate.class, aggregate);
        return ClassCopies.instantiate(BatchReceiver.class, template, window, copy, results, next, context);
    }

    /** Early results must see every event that has been read, and each failure must be that of one item. */
    @Override
    public @Nullable Operator createSender(Routing routing, OperatorContext context) {
        if (earlyMillis > 0 || !window.isFixed() || context.isConnected(Link.FAILURES)) {
            return null;
        }
        Fn<Object, ?> key = routing.function() != null ? routing.function() : item -> Key.UNKEYED;
        return ClassCopies.instantiate(
                Operator.class,
                SliceSender.class,
                KeyExtractor.of(key),
                Fold.of(aggregate),
                Grid.of(window),
                context.facility(Outlet.class),
                context);
    }
}
