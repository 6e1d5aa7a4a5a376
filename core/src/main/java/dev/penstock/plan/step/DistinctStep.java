package dev.penstock.plan.step;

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
}
