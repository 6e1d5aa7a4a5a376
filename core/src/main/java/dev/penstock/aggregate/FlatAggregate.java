package dev.penstock.aggregate;

import org.jspecify.annotations.Nullable;

/**
 * An aggregate whose accumulator is a fixed number of {@code long}s that start at zero. Keyed tables store these beside
 * the key, with no object to allocate or chase.
 */
public interface FlatAggregate<T, R> extends Aggregate<T, long[], R> {
    /** The number of {@code long}s in the accumulator. */
    int width();

    /** Adds an item to the accumulator that starts at {@code words[at]}. */
    void accumulate(long[] words, int at, T item) throws Exception;

    /** Adds the accumulator at {@code later[laterAt]} to that at {@code words[at]}. */
    void combine(long[] words, int at, long[] later, int laterAt);

    /** The result of the accumulator at {@code words[at]}. */
    @Nullable
    R finish(long[] words, int at) throws Exception;

    @Override
    default long[] create() {
        return new long[width()];
    }

    @Override
    default long[] accumulate(long[] accumulator, T item) throws Exception {
        accumulate(accumulator, 0, item);
        return accumulator;
    }

    @Override
    default long[] combine(long[] accumulator, long[] later) {
        combine(accumulator, 0, later, 0);
        return accumulator;
    }

    @Override
    default @Nullable R finish(long[] accumulator) throws Exception {
        return finish(accumulator, 0);
    }
}
