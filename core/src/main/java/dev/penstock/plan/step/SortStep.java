package dev.penstock.plan.step;

import dev.penstock.plan.Step;
import dev.penstock.plan.Traits;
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
}
