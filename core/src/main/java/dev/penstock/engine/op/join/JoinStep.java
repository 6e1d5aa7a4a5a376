package dev.penstock.engine.op.join;

import dev.penstock.engine.memory.Spill;
import dev.penstock.function.BiFn;
import dev.penstock.jit.ClassCopies;
import dev.penstock.operator.Operator;
import dev.penstock.operator.OperatorContext;
import dev.penstock.operator.Traits;
import dev.penstock.plan.Link;
import dev.penstock.plan.Step;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Pairs the items of two bounded inputs by key. Input 0 is the left one. */
public record JoinStep(JoinPairs.Kind join, BiFn<@Nullable Object, @Nullable Object, ?> function) implements Step {
    @Override
    public String kind() {
        return join.method();
    }

    @Override
    public String stateSignature() {
        return "both sides of a " + join.method();
    }

    @Override
    public Traits output(List<Traits> inputs) {
        return Traits.merge(inputs).requireBounded("Join in a window, or use intervalJoin, asOfJoin or hashJoin.");
    }

    @Override
    public Operator createOperator(OperatorContext context) {
        Prober prober = ClassCopies.instantiate(
                Prober.class, JoinProber.class, function, join, context.output(Link.MAIN), context);
        return new JoinOperator(join, prober, Spill.of(context), context);
    }
}
