package dev.penstock.jdbc;

import org.jspecify.annotations.Nullable;

/** Which of a query's rows a split has yet to read. Stored in checkpoints. */
sealed interface Rows {
    /** None. */
    record None() implements Rows {}

    /** All. */
    record All() implements Rows {}

    /** Those with a null in the split column. */
    record Nulls(String column) implements Rows {}

    /** Those whose point on the scale is from {@code from} to before {@code to}. A null is no bound. */
    record Range(
            String column,
            Scale scale,
            @Nullable Long from,
            @Nullable Long to) implements Rows {}
}
