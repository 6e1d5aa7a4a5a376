package dev.penstock.function;

import java.io.Serializable;

/** A serializable supplier of values, which may throw. */
@FunctionalInterface
public interface SupplierFn<T> extends Serializable {
    T get() throws Exception;
}
