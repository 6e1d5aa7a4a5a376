package dev.penstock.pipeline;

import static java.util.Objects.requireNonNull;

import dev.penstock.function.SupplierFn;
import dev.penstock.function.TriFn;
import dev.penstock.jit.Template;
import dev.penstock.state.KeyedContext;
import dev.penstock.state.KeyedProcessor;
import dev.penstock.state.StateSpec;
import dev.penstock.state.ValueState;

/** Maps with one mutable object for each key, which is kept as a value state. */
record StatefulMapper(
        StateSpec<ValueState<Object>> spec, SupplierFn<?> create, TriFn<Object, Object, Object, ?> function)
        implements KeyedProcessor<Object, Object, Object>, Template {

    @Override
    public void process(Object item, KeyedContext<Object, Object> context) throws Exception {
        ValueState<Object> state = context.state(spec);
        Object value = state.read();
        if (value == null || spec.ttlMillis() > 0) {
            value = value != null ? value : requireNonNull(create.get(), "The supplier of mapStateful returned null");
            state.write(value);
        }
        context.emit(function.apply(value, context.key(), item));
    }
}
