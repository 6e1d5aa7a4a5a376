package dev.penstock.function;

import java.io.Serializable;

/** A serializable action on two arguments, which may throw. */
@FunctionalInterface
public interface BiConsumerFn<T, U> extends Serializable {
    void accept(T first, U second) throws Exception;
}
