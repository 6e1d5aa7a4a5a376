package dev.penstock.function;

import java.io.Serializable;

/** A serializable function that gives a {@code double}, which may throw. */
@FunctionalInterface
public interface ToDoubleFn<T> extends Serializable {
    double applyAsDouble(T value) throws Exception;
}
