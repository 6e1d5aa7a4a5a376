package dev.penstock.tset;

import java.io.Serializable;
import java.net.URLClassLoader;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Where the partitions of a cached set are kept between runs. Task {@code i} of every stage runs in the same process, so
 * the task that reads a partition finds it where it was written.
 *
 * <p>On an embedded engine this object holds them, and they are collected with it. A copy that was sent to a cluster
 * keeps them on its member's shelf until they are released.
 */
final class Cache implements Serializable {
    /** A submitter that is killed releases nothing, and a shared cluster outlives it. */
    private static final long ABANDONED_NANOS = TimeUnit.DAYS.toNanos(1);

    private static final Map<UUID, Shelved> SHELF = new ConcurrentHashMap<>();

    final int partitions;
    private final UUID id = UUID.randomUUID();
    private final transient @Nullable Map<Integer, List<Object>> embedded = new ConcurrentHashMap<>();

    private record Shelved(Map<Integer, List<Object>> partitions, long usedNanos) {}

    Cache(int partitions) {
        this.partitions = partitions;
    }

    /** The chunks of the partitions in this process, by index. */
    Map<Integer, List<Object>> here() {
        if (embedded != null) {
            return embedded;
        }
        long nowNanos = System.nanoTime();
        Shelved used = SHELF.compute(
                id,
                (key, known) -> new Shelved(known == null ? new ConcurrentHashMap<>() : known.partitions, nowNanos));
        SHELF.values().removeIf(shelved -> nowNanos - shelved.usedNanos > ABANDONED_NANOS);
        return used.partitions;
    }

    /** For a task: whether its job has classes of its own, whose objects the next job could not use. */
    boolean mustEncode() {
        return embedded == null
                && Thread.currentThread().getContextClassLoader() instanceof URLClassLoader shipped
                && shipped.getURLs().length > 0;
    }

    /** For the submitter, once the set is written: whether that was in other processes. */
    boolean isRemote() {
        return here().isEmpty();
    }

    /** An empty source that frees the partitions of these caches wherever it runs. */
    static SourceFunc<Object> releasing(Collection<Cache> caches) {
        return new Release(caches.stream().map(cache -> cache.id).toList());
    }

    private record Release(List<UUID> ids) implements SourceFunc<Object> {
        @Override
        public boolean hasNext() {
            ids.forEach(SHELF::remove);
            return false;
        }

        @Override
        public Object next() {
            throw new NoSuchElementException();
        }
    }
}
