package dev.penstock.engine.batch;

import dev.penstock.codec.StoredName;
import dev.penstock.plan.Operator;
import org.jspecify.annotations.Nullable;

/** An item with its timestamp, as an operator keeps it if its input has them. */
@StoredName("engine.batch.Timed")
record Timed(Object item, long timestamp) {
    static @Nullable Object itemOf(@Nullable Object kept) {
        return kept instanceof Timed timed ? timed.item : kept;
    }

    static long timestampOf(@Nullable Object kept) {
        return kept instanceof Timed timed ? timed.timestamp : Operator.NO_TIME;
    }
}
