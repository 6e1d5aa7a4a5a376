package dev.penstock.io;

import dev.penstock.codec.StoredName;
import dev.penstock.io.memory.TimeOfDay;
import java.io.Serializable;

/** An event of {@link TestSources#itemStream}: when it was due, in epoch milliseconds, and its number from 0. */
@StoredName("io.SimpleEvent")
public record SimpleEvent(long timestamp, long sequence) implements Serializable {
    @Override
    public String toString() {
        return "(timestamp=" + TimeOfDay.format(timestamp) + ", sequence=" + sequence + ")";
    }
}
