package dev.penstock.engine.op.aggregate;

import dev.penstock.aggregate.Aggregate;
import dev.penstock.engine.table.Fold;
import dev.penstock.jit.ClassCopies;
import dev.penstock.operator.Operator;
import dev.penstock.operator.OperatorContext;
import dev.penstock.plan.Link;
import dev.penstock.plan.Step;

/** Aggregates by key, and emits the key's result after each item. */
public record RollingAggregateStep(Aggregate<Object, ?, ?> aggregate) implements Step {
    @Override
    public String kind() {
        return "rollingAggregate";
    }

    @Override
    public String stateSignature() {
        return "rolling aggregate " + aggregate.name();
    }

    @Override
    public Operator createOperator(OperatorContext context) {
        return ClassCopies.instantiate(
                Operator.class, RollingAggregateOperator.class, Fold.of(aggregate), context.output(Link.MAIN), context);
    }
}
