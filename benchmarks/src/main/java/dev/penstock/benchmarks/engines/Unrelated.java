package dev.penstock.benchmarks.engines;

import dev.penstock.benchmarks.input.Event;

/**
 * Input for the pipelines that a JVM runs before it is measured. In a real service an engine's code has seen many
 * functions and item types, and the JIT compiler cannot assume just one; these pipelines put each engine in that state.
 */
final class Unrelated {
    static final long EVENTS = 200_000;

    private Unrelated() {}

    static Event reading(long index) {
        return new Event(index, index % 50, index * 7);
    }

    static Event payment(long index) {
        return new Event(index / 2, index % 300, index % 1000);
    }

    static Event visit(long index) {
        return new Event(index / 3, index * 31 % 2000, index);
    }
}
