package dev.penstock.engine.op.window;

import dev.penstock.codec.StoredName;
import dev.penstock.engine.op.join.JoinPairs;
import dev.penstock.function.BiFn;
import dev.penstock.operator.Operator;
import dev.penstock.operator.OperatorContext;
import dev.penstock.operator.Traits;
import dev.penstock.plan.Step;
import dev.penstock.window.Window;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Pairs the items of two keyed inputs that share a key and a window, when that window fires. */
public record WindowJoinStep(
        Window window, JoinPairs.Kind pairing, BiFn<@Nullable Object, @Nullable Object, ?> function) implements Step {
    /** An item of the second input, as it is held in the stage and sent on if it is late. */
    @StoredName("plan.step.WindowJoinStep$Right")
    public record Right(Object item) {}

    @Override
    public String kind() {
        return "windowJoin";
    }

    @Override
    public String stateSignature() {
        return "both sides of a join in windows, " + window.describe();
    }

    @Override
    public Traits output(List<Traits> inputs) {
        return Traits.merge(inputs).requireTimed();
    }

    @Override
    public Operator createOperator(OperatorContext context) {
        return new WindowJoinOperator(this, context);
    }
}
