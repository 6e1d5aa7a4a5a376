package dev.penstock.cluster.store;

import com.hazelcast.core.HazelcastInstance;
import com.hazelcast.partition.Partition;
import dev.penstock.cluster.wire.Encoding;
import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentMap;
import org.jspecify.annotations.Nullable;

/**
 * The maps and lists of one cluster. A job's classes come and go, so members must never need them: in a Penstock cluster
 * strings, numbers and booleans are stored as they are, and all else as the bytes of Penstock's encoding. In a plain cluster
 * everything is left to Hazelcast's serialization, so that its other clients can read it.
 */
public final class Stores {
    private static final Set<Class<?>> STORED_AS_THEY_ARE =
            Set.of(String.class, Long.class, Integer.class, Double.class, Boolean.class);

    private final HazelcastInstance hazelcast;
    private final @Nullable Encoding encoding;
    private final @Nullable Encoding keyEncoding;

    /** The stores that a member or client reaches. The encoding is null for a plain cluster. */
    public Stores(HazelcastInstance hazelcast, @Nullable Encoding encoding) {
        this.hazelcast = hazelcast;
        this.encoding = encoding;
        this.keyEncoding =
                encoding == null ? null : new Encoding(encoding.codecs().forKeys());
    }

    /** The map of that name, created on first use. */
    public <K, V> ConcurrentMap<K, V> map(String name) {
        return new ClusterMap<>(this, hazelcast.getMap(name));
    }

    /** The list of that name, created on first use. */
    public <T> List<T> list(String name) {
        return new ClusterList<>(this, hazelcast.getList(name));
    }

    /** Frees a list. */
    public void removeList(String name) {
        hazelcast.getList(name).destroy();
    }

    Object box(Object value) {
        return box(value, encoding);
    }

    /** Members compare keys by their bytes. */
    Object boxKey(Object key) {
        return box(key, keyEncoding);
    }

    private static Object box(Object value, @Nullable Encoding encoding) {
        return encoding == null || STORED_AS_THEY_ARE.contains(value.getClass()) ? value : encoding.encode(value);
    }

    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"}) // The user names the types of a map or list.
    <T> T unbox(Object stored) {
        return (T)
                (encoding != null && stored instanceof byte[] bytes ? encoding.decode(bytes, 0, Object.class) : stored);
    }

    <K, V> Map.Entry<K, V> unbox(Map.Entry<Object, Object> stored) {
        return new AbstractMap.SimpleImmutableEntry<>(unbox(stored.getKey()), unbox(stored.getValue()));
    }

    HazelcastInstance hazelcast() {
        return hazelcast;
    }

    /** For each partition, its owner's place among the members from oldest to youngest, or -1. */
    List<Integer> owners() {
        List<?> members = List.copyOf(hazelcast.getCluster().getMembers());
        List<Integer> owners = new ArrayList<>();
        for (Partition partition : hazelcast.getPartitionService().getPartitions()) {
            Object owner = partition.getOwner();
            owners.add(owner == null ? -1 : members.indexOf(owner));
        }
        return owners;
    }
}
