package dev.penstock.jdbc;

import dev.penstock.codec.StoredName;
import org.jspecify.annotations.Nullable;

/** Which of a query's rows a split has yet to read. Stored in checkpoints. */
sealed interface Rows {
    /** None. */
    @StoredName("jdbc.Rows$None")
    record None() implements Rows {}

    /** All. */
    @StoredName("jdbc.Rows$All")
    record All() implements Rows {}

    /** Those with a null in the split column. */
    @StoredName("jdbc.Rows$Nulls")
    record Nulls(String column) implements Rows {}

    /** Those whose point on the scale is from {@code from} to before {@code to}. A null is no bound. */
    @StoredName("jdbc.Rows$Range")
    record Range(
            String column,
            Scale scale,
            @Nullable Long from,
            @Nullable Long to) implements Rows {}
}
