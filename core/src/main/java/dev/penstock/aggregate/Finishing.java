package dev.penstock.aggregate;

import dev.penstock.function.Fn;
import dev.penstock.jit.Template;
import org.jspecify.annotations.Nullable;

/** Applies a function to the result of another aggregate. */
record Finishing<T, A, R, U>(Aggregate<T, A, R> upstream, Fn<? super R, ? extends U> function)
        implements Aggregate<T, A, U>, Template {
    @Override
    public String name() {
        return Aggregates.nameWhenAdapted(upstream);
    }

    @Override
    public A create() throws Exception {
        return upstream.create();
    }

    @Override
    public A accumulate(A accumulator, T item) throws Exception {
        return upstream.accumulate(accumulator, item);
    }

    @Override
    public A combine(A accumulator, A later) throws Exception {
        return upstream.combine(accumulator, later);
    }

    @Override
    public @Nullable U finish(A accumulator) throws Exception {
        R result = upstream.finish(accumulator);
        return result == null ? null : function.apply(result);
    }

    @Override
    public Aggregate<T, ?, U> singleUse() {
        return upstream.singleUse().andThen(function);
    }
}
