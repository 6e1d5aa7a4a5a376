package dev.penstock.benchmarks.input;

import java.io.Serializable;

/** Makes the event at an index. Times never decrease as the index grows. */
public interface Generator<T extends Timed> extends Serializable {
    T at(long index);

    /** How many events there are by now. */
    default long available() {
        return Long.MAX_VALUE;
    }
}
