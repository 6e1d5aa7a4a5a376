package dev.penstock.io;

import dev.penstock.io.memory.ItemStream;

/** Sources for trying things out. */
public final class TestSources {
    private TestSources() {}

    /**
     * Emits {@code perSecond} events a second for ever, from sequence 0. An event's timestamp, which is also its native
     * one, is the time it was due. A job that was held up or stopped catches up with that schedule.
     */
    public static StreamSource<SimpleEvent> itemStream(int perSecond) {
        if (perSecond <= 0) {
            throw new IllegalArgumentException("The rate must be positive, but is " + perSecond);
        }
        return new ItemStream(perSecond);
    }
}
