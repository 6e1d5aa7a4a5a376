package dev.penstock.function;

import java.io.Serializable;

/** A serializable condition on one argument, which may throw. */
@FunctionalInterface
public interface PredicateFn<T> extends Serializable {
    boolean test(T value) throws Exception;
}
