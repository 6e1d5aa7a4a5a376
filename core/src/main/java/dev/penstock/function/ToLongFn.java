package dev.penstock.function;

import java.io.Serializable;

/** A serializable function that gives a {@code long}, which may throw. */
@FunctionalInterface
public interface ToLongFn<T> extends Serializable {
    long applyAsLong(T value) throws Exception;
}
