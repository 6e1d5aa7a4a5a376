package dev.penstock.engine.memory;

import dev.penstock.codec.StoredName;
import dev.penstock.operator.Operator;
import org.jspecify.annotations.Nullable;

/** An item with its timestamp, as an operator keeps it if its input has them. */
@StoredName("engine.batch.Timed")
public record Timed(Object item, long timestamp) {
    public static @Nullable Object itemOf(@Nullable Object kept) {
        return kept instanceof Timed timed ? timed.item : kept;
    }

    public static long timestampOf(@Nullable Object kept) {
        return kept instanceof Timed timed ? timed.timestamp : Operator.NO_TIME;
    }
}
