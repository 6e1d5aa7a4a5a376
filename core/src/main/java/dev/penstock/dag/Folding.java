package dev.penstock.dag;

import static java.util.Objects.requireNonNull;

import dev.penstock.aggregate.Aggregate;
import dev.penstock.function.BiFn;
import dev.penstock.function.Fn;
import dev.penstock.function.SupplierFn;
import dev.penstock.jit.Template;
import org.jspecify.annotations.Nullable;

/** An aggregate with no way to combine, whose function returns the next accumulator. */
record Folding(String name, SupplierFn<?> creator, BiFn<Object, Object, ?> adder, Fn<Object, ?> finisher)
        implements Aggregate<Object, Object, @Nullable Object>, Template {
    @Override
    public Object create() throws Exception {
        return requireNonNull(creator.get(), "The supplier of the accumulator returned null");
    }

    @Override
    public Object accumulate(Object accumulator, Object item) throws Exception {
        return requireNonNull(adder.apply(accumulator, item), "The function returned null as the accumulator");
    }

    @Override
    public Object combine(Object accumulator, Object later) {
        throw new UnsupportedOperationException(name + " has no combine function");
    }

    @Override
    public @Nullable Object finish(Object accumulator) throws Exception {
        return finisher.apply(accumulator);
    }
}
