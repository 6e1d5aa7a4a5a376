package dev.penstock.state;

import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Values by key. Keys compare by content and must not change; values may be changed in place. The iterables are snapshots,
 * as those of a {@link GroupingState} are.
 */
public interface MapState<K, V> extends State {
    /** The value of a key, or null, evaluated at each read. */
    ReadableState<@Nullable V> get(K key);

    /** The value of a key, or a fallback, evaluated at each read. */
    default ReadableState<V> getOrDefault(K key, V fallback) {
        ReadableState<@Nullable V> value = get(key);
        return () -> Objects.requireNonNullElse(value.read(), fallback);
    }

    /** Sets the value of a key, and renews its TTL. */
    void put(K key, V value);

    /** Sets the value of a key at once, unless it has one. The answer is that former value or null, and does not change. */
    ReadableState<@Nullable V> putIfAbsent(K key, V value);

    /** Removes a key if it is there. */
    void remove(K key);

    /** The keys. */
    ReadableState<Iterable<K>> keys();

    /** The values. */
    ReadableState<Iterable<V>> values();

    /** The keys with their values. */
    ReadableState<Iterable<Map.Entry<K, V>>> entries();

    /** Whether there are no keys, evaluated at each read. */
    ReadableState<Boolean> isEmpty();
}
