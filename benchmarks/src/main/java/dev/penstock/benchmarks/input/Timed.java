package dev.penstock.benchmarks.input;

/** A generated record with an event time. */
public interface Timed {
    long timeMillis();
}
