package dev.penstock.aggregate;

import dev.penstock.function.BiFn;
import dev.penstock.jit.Template;
import org.jspecify.annotations.Nullable;

/** As {@link Both}, for two flat aggregates: the words of the second follow those of the first. */
record BothFlat<T, X, Y, R>(
        FlatAggregate<? super T, X> first,
        FlatAggregate<? super T, Y> second,
        BiFn<? super X, ? super Y, ? extends R> finisher)
        implements FlatAggregate<T, R>, Template {

    @Override
    public String name() {
        return "allOf(" + first.name() + ", " + second.name() + "), flat";
    }

    @Override
    public int width() {
        return first.width() + second.width();
    }

    @Override
    public void accumulate(long[] words, int at, T item) throws Exception {
        first.accumulate(words, at, item);
        second.accumulate(words, at + first.width(), item);
    }

    @Override
    public void combine(long[] words, int at, long[] later, int laterAt) {
        first.combine(words, at, later, laterAt);
        second.combine(words, at + first.width(), later, laterAt + first.width());
    }

    @Override
    @SuppressWarnings("NullAway") // An aggregate with no result gives the finisher null.
    public @Nullable R finish(long[] words, int at) throws Exception {
        return finisher.apply(first.finish(words, at), second.finish(words, at + first.width()));
    }
}
