package dev.penstock.engine.op.sort;

import dev.penstock.operator.Operator;
import dev.penstock.operator.OperatorContext;
import dev.penstock.plan.Link;
import dev.penstock.plan.Step;

/** Emits the first items that reach its one task, and drops the rest. */
public record LimitStep(long limit) implements Step {
    /** Checks the limit. */
    public LimitStep {
        if (limit < 0) {
            throw new IllegalArgumentException("A limit must not be negative, but is " + limit);
        }
    }

    @Override
    public String kind() {
        return "limit";
    }

    @Override
    public String stateSignature() {
        return "count of passed items";
    }

    @Override
    public int maxParallelism() {
        return 1;
    }

    @Override
    public Operator createOperator(OperatorContext context) {
        return new LimitOperator(limit, context::stopInput, context.output(Link.MAIN), context.flow());
    }
}
