package dev.penstock.aggregate;

import dev.penstock.function.Fn;
import dev.penstock.jit.Template;
import org.jspecify.annotations.Nullable;

/** Gives another aggregate what a function makes of each item, and nothing where that is null. */
record Mapping<T, U, A, R>(Fn<? super T, ? extends U> mapper, Aggregate<? super U, A, R> downstream)
        implements Aggregate<T, A, R>, Template {
    @Override
    public String name() {
        return Aggregates.nameWhenAdapted(downstream);
    }

    @Override
    public A create() throws Exception {
        return downstream.create();
    }

    @Override
    public A accumulate(A accumulator, T item) throws Exception {
        U mapped = mapper.apply(item);
        return mapped == null ? accumulator : downstream.accumulate(accumulator, mapped);
    }

    @Override
    public A combine(A accumulator, A later) throws Exception {
        return downstream.combine(accumulator, later);
    }

    @Override
    public @Nullable R finish(A accumulator) throws Exception {
        return downstream.finish(accumulator);
    }

    @Override
    public Aggregate<T, ?, R> singleUse() {
        return new Mapping<>(mapper, downstream.singleUse());
    }
}
