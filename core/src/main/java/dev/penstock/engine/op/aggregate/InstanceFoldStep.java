package dev.penstock.engine.op.aggregate;

import dev.penstock.aggregate.Aggregate;
import dev.penstock.engine.op.stateless.StatelessStep;
import dev.penstock.function.Fn;
import dev.penstock.operator.Operator;
import dev.penstock.operator.OperatorContext;
import dev.penstock.operator.Traits;
import dev.penstock.plan.Step;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Folds what reaches each task, however it was routed, and emits when that ends. The aggregate is never asked to combine.
 *
 * @param key groups the items, if they are grouped; it need not be the key that they were routed by
 * @param followUp makes something else of each key's entry
 */
public record InstanceFoldStep(
        Aggregate<Object, ?, ?> aggregate,
        @Nullable Fn<Object, ?> key,
        @Nullable StatelessStep followUp,
        boolean mayBlock)
        implements Step {
    @Override
    public String kind() {
        return "fold";
    }

    @Override
    public String stateSignature() {
        return (key != null ? "keyed " : "") + aggregate.name() + " in each instance";
    }

    @Override
    public Traits output(List<Traits> inputs) {
        return Traits.merge(inputs)
                .requireBounded("Use a pipeline's windows, or a processor of your own.")
                .withTime(false);
    }

    @Override
    public Operator createOperator(OperatorContext context) {
        return new InstanceFoldOperator(this, context);
    }
}
