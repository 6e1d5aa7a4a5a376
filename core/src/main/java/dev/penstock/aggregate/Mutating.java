package dev.penstock.aggregate;

import static java.util.Objects.requireNonNull;

import dev.penstock.codec.Copier;
import dev.penstock.function.BiConsumerFn;
import dev.penstock.function.Fn;
import dev.penstock.function.SupplierFn;
import dev.penstock.jit.Template;
import org.jspecify.annotations.Nullable;

/**
 * An aggregate made of functions that change their accumulator in place.
 *
 * @param copier copies a result that is the accumulator itself; null if that will not change again
 */
record Mutating<T, A, R>(
        String name,
        SupplierFn<A> creator,
        BiConsumerFn<? super A, ? super T> adder,
        BiConsumerFn<? super A, ? super A> combiner,
        Fn<? super A, ? extends R> finisher,
        @Nullable Copier copier)
        implements Aggregate<T, A, R>, Template {
    @Override
    public A create() throws Exception {
        return requireNonNull(creator.get(), "An aggregate's create function returned null");
    }

    @Override
    public A accumulate(A accumulator, T item) throws Exception {
        adder.accept(accumulator, item);
        return accumulator;
    }

    @Override
    public A combine(A accumulator, A later) throws Exception {
        combiner.accept(accumulator, later);
        return accumulator;
    }

    @Override
    public @Nullable R finish(A accumulator) throws Exception {
        R result = finisher.apply(accumulator);
        return copier != null && result == accumulator ? copier.copy(result) : result;
    }

    @Override
    public Aggregate<T, ?, R> singleUse() {
        return new Mutating<>(name, creator, adder, combiner, finisher, null);
    }
}
