package dev.penstock.tset;

import static java.util.Objects.requireNonNull;

import dev.penstock.codec.StoredName;
import java.io.Serializable;

/** A key and a value, neither of which is null. */
@StoredName("tset.Tuple")
public record Tuple<K, V>(K key, V value) implements Serializable {
    /** Checks for null. */
    public Tuple {
        requireNonNull(key, "A tuple's key must not be null");
        requireNonNull(value, "A tuple's value must not be null");
    }

    public K getKey() {
        return key;
    }

    public V getValue() {
        return value;
    }

    @Override
    public String toString() {
        return "(" + key + ", " + value + ")";
    }
}
