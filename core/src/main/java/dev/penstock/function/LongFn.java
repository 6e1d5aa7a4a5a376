package dev.penstock.function;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** A serializable function of a {@code long}, which may throw. */
@FunctionalInterface
public interface LongFn<R extends @Nullable Object> extends Serializable {
    R apply(long value) throws Exception;
}
