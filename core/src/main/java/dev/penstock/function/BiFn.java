package dev.penstock.function;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** A serializable function of two arguments, which may throw. */
@FunctionalInterface
public interface BiFn<T extends @Nullable Object, U extends @Nullable Object, R extends @Nullable Object>
        extends Serializable {
    R apply(T first, U second) throws Exception;
}
