package dev.penstock.state;

import org.jspecify.annotations.Nullable;

/** An aggregate of the elements added, which keeps only its accumulator. While empty it reads as the result of none. */
public interface CombiningState<I, O extends @Nullable Object> extends GroupingState<I, O> {
    @Override
    default CombiningState<I, O> readLater() {
        return this;
    }
}
