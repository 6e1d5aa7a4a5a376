package dev.penstock.function;

import java.io.Serializable;

/** A serializable action on one argument, which may throw. */
@FunctionalInterface
public interface ConsumerFn<T> extends Serializable {
    void accept(T value) throws Exception;
}
