package dev.penstock.engine.window;

import dev.penstock.aggregate.Aggregate;
import dev.penstock.engine.exchange.Outlet;
import dev.penstock.engine.exchange.Sender;
import dev.penstock.engine.table.Fold;
import dev.penstock.engine.table.Key;
import dev.penstock.engine.table.KeyExtractor;
import dev.penstock.function.Fn;
import dev.penstock.jit.ClassCopies;
import dev.penstock.plan.BatchReceiver;
import dev.penstock.plan.Link;
import dev.penstock.plan.Operator;
import dev.penstock.plan.OperatorContext;
import dev.penstock.plan.Receiver;
import dev.penstock.plan.Routing;
import dev.penstock.plan.step.WindowJoinStep;
import dev.penstock.plan.step.WindowStep;
import dev.penstock.window.Window;

/** Makes the operators of this package. */
public final class WindowOperators {
    private WindowOperators() {}

    /** The operator that fires a stage's windows. */
    public static Operator create(WindowStep step, OperatorContext context) {
        return create(step, context.output(Link.MAIN), context);
    }

    /** The operator of a windowed join. */
    public static Operator join(WindowJoinStep step, OperatorContext context) {
        return new WindowJoinOperator(step, context);
    }

    static BatchReceiver create(WindowStep step, Receiver next, OperatorContext context) {
        Results results = new Results(step, context);
        if (!step.window().isFixed()) {
            Class<? extends BatchReceiver> template =
                    step.window() instanceof Window.Count ? CountOperator.class : SessionOperator.class;
            Object aggregate = ClassCopies.specialize(Aggregate.class, step.aggregate());
            return ClassCopies.instantiate(
                    BatchReceiver.class, template, step.window(), aggregate, results, next, context);
        }
        Fold fold = Fold.of(step.aggregate());
        return ClassCopies.instantiate(
                BatchReceiver.class, SliceOperator.class, Grid.of(step.window()), fold, results, next, context);
    }

    /** The sender that folds a stage's events by slice, for a step that {@link WindowStep#canFold}. */
    public static Sender sender(WindowStep step, Routing routing, Outlet outlet, OperatorContext context) {
        Fn<Object, ?> key = routing.function() != null ? routing.function() : item -> Key.UNKEYED;
        return ClassCopies.instantiate(
                Sender.class,
                SliceSender.class,
                KeyExtractor.of(key),
                Fold.of(step.aggregate()),
                Grid.of(step.window()),
                outlet,
                context);
    }
}
