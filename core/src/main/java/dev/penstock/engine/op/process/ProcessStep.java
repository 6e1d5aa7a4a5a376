package dev.penstock.engine.op.process;

import dev.penstock.engine.op.window.Grid;
import dev.penstock.jit.ClassCopies;
import dev.penstock.operator.Operator;
import dev.penstock.operator.OperatorContext;
import dev.penstock.operator.Traits;
import dev.penstock.plan.Link;
import dev.penstock.plan.Node;
import dev.penstock.plan.Step;
import dev.penstock.state.KeyedProcessor;
import dev.penstock.state.StateSpec;
import dev.penstock.window.Window;
import java.lang.reflect.Field;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Calls a processor with state and timers for each key.
 *
 * @param window if not null, state and timers also belong to a window
 */
public record ProcessStep(
        String kind,
        KeyedProcessor<Object, Object, Object> processor,
        @Nullable Window window,
        boolean keyed) implements Step {

    /** Sees the specs that the processor holds in its fields, or has captured. Any other is checked when it is first used. */
    @Override
    public boolean hasTtl() {
        for (Field field : processor.getClass().getDeclaredFields()) {
            try {
                if (field.trySetAccessible()
                        && field.get(processor) instanceof StateSpec<?> spec
                        && spec.ttlMillis() > 0) {
                    return true;
                }
            } catch (IllegalAccessException e) {
                throw new IllegalStateException("Cannot read " + field, e);
            }
        }
        return false;
    }

    @Override
    public String stateSignature() {
        return (keyed ? "keyed " : "") + "state of " + kind
                + (window == null ? "" : " in windows, " + window.describe());
    }

    @Override
    public int maxParallelism() {
        return keyed ? Node.MAX_PARALLELISM : 1;
    }

    @Override
    public Traits output(List<Traits> inputs) {
        Traits input = Traits.merge(inputs);
        return window == null || window instanceof Window.Count ? input : input.requireTimed();
    }

    @Override
    public Operator createOperator(OperatorContext context) {
        Columns columns = new Columns(context.stageName(), context.index(), context.ttlRefusal());
        Scope scope = new Scope(this, columns, context.input(), context.output(Link.MAIN), context.clock());
        Object copy = ClassCopies.specialize(Object.class, processor);
        Calls calls = ClassCopies.instantiate(Calls.class, ProcessorCalls.class, copy, scope, context);
        return ClassCopies.instantiate(
                Operator.class,
                ProcessOperator.class,
                window,
                scope,
                calls,
                layout(calls, scope, context),
                context.flow());
    }

    private StateLayout layout(Calls calls, Scope scope, OperatorContext context) {
        if (window == null) {
            return ClassCopies.instantiate(StateLayout.class, StateByKey.class, calls, scope, context);
        } else if (window.isFixed()) {
            return ClassCopies.instantiate(
                    StateLayout.class, StateInFixedWindows.class, Grid.of(window), calls, scope, context);
        }
        return ClassCopies.instantiate(StateLayout.class, StateInOwnWindows.class, window, calls, scope, context);
    }
}
