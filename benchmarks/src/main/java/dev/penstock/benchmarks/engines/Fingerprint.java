package dev.penstock.benchmarks.engines;

import java.io.Serializable;

/** Reduces a result to the number that goes into its job's checksum. */
public interface Fingerprint<T> extends Serializable {
    long of(T result);
}
