package dev.penstock.engine.op.sort;

import dev.penstock.engine.exchange.Outlet;
import dev.penstock.engine.memory.Spill;
import dev.penstock.function.Ranked;
import dev.penstock.jit.ClassCopies;
import dev.penstock.operator.Operator;
import dev.penstock.operator.OperatorContext;
import dev.penstock.operator.Routing;
import dev.penstock.operator.Traits;
import dev.penstock.plan.Step;
import java.util.Comparator;
import java.util.List;

/**
 * Emits its bounded input in order, from one task.
 *
 * @param limit how many of the first items anything downstream wants
 */
public record SortStep(Comparator<Object> order, long limit) implements Step {
    public static final long ALL = Long.MAX_VALUE;

    @Override
    public String kind() {
        return "sort";
    }

    @Override
    public String stateSignature() {
        return limit == ALL ? "sorted items" : "first " + limit + " sorted items";
    }

    @Override
    public int maxParallelism() {
        return 1;
    }

    @Override
    public Traits output(List<Traits> inputs) {
        return Traits.merge(inputs)
                .requireBounded("Aggregate in a window, with Aggregates.topN or toList.")
                .withTime(false);
    }

    @Override
    public Operator createOperator(OperatorContext context) {
        return new SortOperator(this, pressure(context), Spill.of(context), context);
    }

    @Override
    public Operator createSender(Routing routing, OperatorContext context) {
        return ClassCopies.instantiate(
                Operator.class,
                SortSender.class,
                Ranked.of(order),
                limit,
                pressure(context),
                Spill.of(context),
                context.facility(Outlet.class),
                context);
    }

    private static SortOperator.Pressure pressure(OperatorContext context) {
        return context.shared(SortOperator.Pressure.class, SortOperator.Pressure::new);
    }
}
