package dev.penstock.plan.step;

import dev.penstock.aggregate.Aggregate;
import dev.penstock.plan.Node;
import dev.penstock.plan.Step;
import dev.penstock.plan.Traits;
import java.util.List;

/** Aggregates all of its input, by key or as a whole, and emits when that ends. */
public record AggregateStep(Aggregate<Object, ?, ?> aggregate, boolean keyed) implements Step {
    @Override
    public String kind() {
        return "aggregate";
    }

    @Override
    public String stateSignature() {
        return (keyed ? "keyed " : "") + "aggregate " + aggregate.name();
    }

    @Override
    public int maxParallelism() {
        return keyed ? Node.MAX_PARALLELISM : 1;
    }

    @Override
    public Traits output(List<Traits> inputs) {
        return Traits.merge(inputs)
                .requireBounded("Aggregate in a window, or use rollingAggregate.")
                .withTime(false);
    }
}
