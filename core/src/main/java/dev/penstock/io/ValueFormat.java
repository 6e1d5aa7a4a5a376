package dev.penstock.io;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** Turns one message, such as the value of a Kafka record, into an item and back. Several threads may call it at once. */
public interface ValueFormat<T> extends Serializable {
    /** Returns the item, or null to skip the message. An exception makes the message a bad record. */
    @Nullable
    T read(byte[] bytes) throws Exception;

    /** Returns the message. An exception makes the item a bad record. */
    byte[] write(T item) throws Exception;
}
