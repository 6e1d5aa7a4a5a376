package dev.penstock.dag;

/**
 * Takes a processor's state as entries, each of which comes back through {@link Processor#restore}. Keys and values are
 * not null, and are of types that a codec can write. The three methods differ in which instance gets an entry.
 */
public interface Snapshot {
    /** For the instance that a partitioned edge sends this key's items to, at any parallelism. */
    void putByKey(Object key, Object value);

    /** For this instance. If there are fewer after the restore, the index is taken modulo their number. */
    void putLocal(Object key, Object value);

    /** For every instance. To save what a broadcast edge brought, call it from instance 0 alone. */
    void putForAll(Object key, Object value);
}
