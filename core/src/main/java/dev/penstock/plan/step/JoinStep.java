package dev.penstock.plan.step;

import dev.penstock.function.BiFn;
import dev.penstock.plan.Step;
import dev.penstock.plan.Traits;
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
}
