package dev.penstock.benchmarks.input;

/** A generated record. Each workload says what its key and value stand for. */
public record Event(long timeMillis, long key, long value) implements Timed {}
