package dev.penstock.plan.step;

import dev.penstock.aggregate.Aggregate;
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
}
