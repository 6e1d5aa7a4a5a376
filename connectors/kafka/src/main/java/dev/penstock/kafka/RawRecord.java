package dev.penstock.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.penstock.codec.StoredName;
import org.jspecify.annotations.Nullable;

/** The item of a failure: a record that a source could not parse, or that the broker rejected. It prints its value as text. */
@StoredName("kafka.RawRecord")
@SuppressWarnings("ArrayRecordComponent") // Bytes are what a record holds.
public record RawRecord(String topic, byte @Nullable [] key, byte @Nullable [] value) {
    @Override
    public String toString() {
        return value == null ? "no value" : new String(value, UTF_8);
    }
}
