package dev.penstock.io;

import java.io.Serializable;

/** What sources and sinks have in common. A connector is an immutable description; its readers and writers do the work. */
public interface Connector extends Serializable {
    /** The default name of this connector's stage, such as {@code filesSource}. It must hold no secret. */
    String name();

    /** Whether a call may wait for longer than a local disk takes. If so, the stage gets threads of its own. */
    default boolean mayBlock() {
        return true;
    }

    /** The greatest number of tasks that can share the work. */
    default int maxParallelism() {
        return Integer.MAX_VALUE;
    }

    /** What this connector promises across a restore. */
    Guarantee guarantee();
}
