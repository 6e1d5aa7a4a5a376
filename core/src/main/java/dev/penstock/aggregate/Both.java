package dev.penstock.aggregate;

import dev.penstock.function.BiFn;
import dev.penstock.jit.Template;
import org.jspecify.annotations.Nullable;

/** Runs two aggregates over the same items. */
@SuppressWarnings("unchecked")
record Both<T, A, B, X, Y, R>(
        Aggregate<? super T, A, X> first,
        Aggregate<? super T, B, Y> second,
        BiFn<? super X, ? super Y, ? extends R> finisher)
        implements Aggregate<T, Object[], R>, Template {
    @Override
    public String name() {
        return "allOf(" + first.name() + ", " + second.name() + ")";
    }

    @Override
    public Object[] create() throws Exception {
        return new Object[] {first.create(), second.create()};
    }

    @Override
    public Object[] accumulate(Object[] pair, T item) throws Exception {
        pair[0] = first.accumulate((A) pair[0], item);
        pair[1] = second.accumulate((B) pair[1], item);
        return pair;
    }

    @Override
    public Object[] combine(Object[] pair, Object[] later) throws Exception {
        pair[0] = first.combine((A) pair[0], (A) later[0]);
        pair[1] = second.combine((B) pair[1], (B) later[1]);
        return pair;
    }

    @Override
    @SuppressWarnings("NullAway") // An aggregate with no result, such as maxBy of nothing, gives the finisher null.
    public @Nullable R finish(Object[] pair) throws Exception {
        return finisher.apply(first.finish((A) pair[0]), second.finish((B) pair[1]));
    }

    @Override
    public Aggregate<T, ?, R> singleUse() {
        return new Both<>(first.singleUse(), second.singleUse(), finisher);
    }
}
