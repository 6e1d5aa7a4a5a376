package dev.penstock.engine.op.aggregate;

import dev.penstock.engine.memory.Spill;
import dev.penstock.jit.ClassCopies;
import dev.penstock.operator.Operator;
import dev.penstock.operator.OperatorContext;
import dev.penstock.operator.Receiver;
import dev.penstock.operator.Traits;
import dev.penstock.plan.Link;
import dev.penstock.plan.Step;

/** Emits the first item of each key. */
public record DistinctStep() implements Step {
    @Override
    public String kind() {
        return "distinct";
    }

    @Override
    public String stateSignature() {
        return "distinct keys";
    }

    @Override
    public Operator createOperator(OperatorContext context) {
        Receiver next = context.output(Link.MAIN);
        return context.input().bounded()
                ? ClassCopies.instantiate(
                        Operator.class, BoundedDistinctOperator.class, Spill.of(context), next, context.flow())
                : ClassCopies.instantiate(Operator.class, DistinctOperator.class, next, context.flow());
    }

    /** On bounded input a task that spills holds its time back, while the others go on. */
    @Override
    public boolean keepsPartitioning(Traits input) {
        return !input.bounded();
    }
}
