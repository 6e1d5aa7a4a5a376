package dev.penstock.cluster.store;

import com.hazelcast.map.IMap;
import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentMap;
import org.jspecify.annotations.Nullable;

/** A distributed map as the engine's users see it. Keys are equal if they are stored as the same bytes. */
final class ClusterMap<K, V> extends AbstractMap<K, V> implements ConcurrentMap<K, V> {
    final Stores stores;
    private final IMap<Object, Object> map;

    ClusterMap(Stores stores, IMap<Object, Object> map) {
        this.stores = stores;
        this.map = map;
    }

    private @Nullable V valueOf(@Nullable Object stored) {
        return stored == null ? null : stores.unbox(stored);
    }

    @Override
    public int size() {
        return map.size();
    }

    @Override
    public boolean containsKey(Object key) {
        return map.containsKey(stores.boxKey(key));
    }

    @Override
    public @Nullable V get(Object key) {
        return valueOf(map.get(stores.boxKey(key)));
    }

    @Override
    public @Nullable V put(K key, V value) {
        return valueOf(map.put(stores.boxKey(key), stores.box(value)));
    }

    @Override
    public void putAll(Map<? extends K, ? extends V> entries) {
        Map<Object, Object> stored = new LinkedHashMap<>();
        entries.forEach((key, value) -> stored.put(stores.boxKey(key), stores.box(value)));
        map.setAll(stored);
    }

    @Override
    public @Nullable V putIfAbsent(K key, V value) {
        return valueOf(map.putIfAbsent(stores.boxKey(key), stores.box(value)));
    }

    @Override
    public @Nullable V replace(K key, V value) {
        return valueOf(map.replace(stores.boxKey(key), stores.box(value)));
    }

    @Override
    public boolean replace(K key, V expected, V value) {
        Object stored = storedIfEqual(key, expected);
        return stored != null && map.replace(stores.boxKey(key), stored, stores.box(value));
    }

    @Override
    public @Nullable V remove(Object key) {
        return valueOf(map.remove(stores.boxKey(key)));
    }

    @Override
    public boolean remove(Object key, Object expected) {
        Object stored = storedIfEqual(key, expected);
        return stored != null && map.remove(stores.boxKey(key), stored);
    }

    /** A value that was read from here must match although it is a copy and may have no {@code equals}, or {@code merge} would spin. */
    private @Nullable Object storedIfEqual(Object key, Object expected) {
        Object stored = map.get(stores.boxKey(key));
        Object value = valueOf(stored);
        return value != null && (value.equals(expected) || Objects.deepEquals(stores.box(value), stores.box(expected)))
                ? stored
                : null;
    }

    @Override
    public void clear() {
        map.clear();
    }

    @Override
    public Set<Map.Entry<K, V>> entrySet() {
        return new AbstractSet<>() {
            @Override
            public int size() {
                return map.size();
            }

            @Override
            public Iterator<Map.Entry<K, V>> iterator() {
                return new Entries(map.iterator());
            }
        };
    }

    private final class Entries implements Iterator<Map.Entry<K, V>> {
        private final Iterator<Map.Entry<Object, Object>> stored;

        Entries(Iterator<Map.Entry<Object, Object>> stored) {
            this.stored = stored;
        }

        @Override
        public boolean hasNext() {
            return stored.hasNext();
        }

        @Override
        public Map.Entry<K, V> next() {
            return stores.unbox(stored.next());
        }

        @Override
        public void remove() {
            stored.remove();
        }
    }
}
