package dev.penstock.tset;

import java.io.Serializable;

/**
 * A function with a life of its own. Each task gets a deep copy, which it alone calls, so the fields need no locks. They
 * are not checkpointed. Besides sources and sinks, the functions of {@code map}, {@code filter}, {@code flatMap}, {@code
 * mapToTuple} and {@code forEach} may implement this.
 */
public interface TFunction extends Serializable {
    /** Called first, where the task runs. */
    default void prepare(TSetContext context) throws Exception {}

    /** Called last if {@link #prepare} returned, whether the task completes, fails or is cancelled. */
    default void close() throws Exception {}
}
