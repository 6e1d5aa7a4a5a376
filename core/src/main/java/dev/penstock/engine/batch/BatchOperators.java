package dev.penstock.engine.batch;

import dev.penstock.engine.exchange.Outlet;
import dev.penstock.engine.exchange.Sender;
import dev.penstock.engine.spill.Spill;
import dev.penstock.engine.spill.SpillSpace;
import dev.penstock.function.Ranked;
import dev.penstock.jit.ClassCopies;
import dev.penstock.plan.Link;
import dev.penstock.plan.Operator;
import dev.penstock.plan.OperatorContext;
import dev.penstock.plan.step.JoinStep;
import dev.penstock.plan.step.LimitStep;
import dev.penstock.plan.step.SortStep;

/** Makes the operators of this package. */
public final class BatchOperators {
    static final String SPILLED = "spilled";

    private BatchOperators() {}

    /** The operator that merges a sort's runs. */
    public static Operator sort(SortStep step, SpillSpace space, OperatorContext context) {
        return new SortOperator(step, pressure(context), new Spill(space, SPILLED, context), context);
    }

    /** The sender that makes a sort's runs. */
    public static Sender sortSender(SortStep step, SpillSpace space, Outlet outlet, OperatorContext context) {
        Spill spill = new Spill(space, SPILLED, context);
        return ClassCopies.instantiate(
                Sender.class,
                SortSender.class,
                Ranked.of(step.order()),
                step.limit(),
                pressure(context),
                spill,
                outlet,
                context);
    }

    private static SortOperator.Pressure pressure(OperatorContext context) {
        return context.shared(SortOperator.Pressure.class, SortOperator.Pressure::new);
    }

    /** The operator of a limit. */
    public static Operator limit(LimitStep step, Runnable onReached, OperatorContext context) {
        return new LimitOperator(step.limit(), onReached, context.output(Link.MAIN), context.flow());
    }

    /** The operator of a join of bounded inputs. */
    public static Operator join(JoinStep step, SpillSpace space, OperatorContext context) {
        Prober prober = ClassCopies.instantiate(
                Prober.class, JoinProber.class, step.function(), step.join(), context.output(Link.MAIN), context);
        return new JoinOperator(step.join(), prober, new Spill(space, SPILLED, context), context);
    }

    /** The operator that keeps the first item of each key of a bounded input. */
    public static Operator distinct(SpillSpace space, OperatorContext context) {
        return ClassCopies.instantiate(
                Operator.class,
                BoundedDistinctOperator.class,
                new Spill(space, SPILLED, context),
                context.output(Link.MAIN),
                context.flow());
    }
}
