package dev.penstock.function;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** A serializable function of one argument, which may throw. */
@FunctionalInterface
public interface Fn<T, R extends @Nullable Object> extends Serializable {
    R apply(T value) throws Exception;
}
