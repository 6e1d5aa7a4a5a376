package dev.penstock.function;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** A serializable function of three arguments, which may throw. */
@FunctionalInterface
public interface TriFn<T, U, V, R extends @Nullable Object> extends Serializable {
    R apply(T first, U second, V third) throws Exception;
}
