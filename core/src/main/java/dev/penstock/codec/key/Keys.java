package dev.penstock.codec.key;

import org.jspecify.annotations.Nullable;

/**
 * Hashes and compares keys by content. A hash is the same in every JVM and release, and depends neither on class names
 * nor on the order in which fields are declared.
 *
 * <p>Keys are strings, boxed primitives, enums, the JDK's value types, and arrays, lists, sets, maps, entries, optionals
 * and records of keys. A class with an {@code equals} method of its own is a key if that method compares some of its
 * fields one by one; exactly those fields then count. All methods are thread-safe.
 */
public final class Keys {
    private Keys() {}

    /**
     * The content hash of a key, with all 64 bits well mixed. That of a {@code Long}, {@code Integer}, {@code Short} or
     * {@code Byte} is {@link #mix} of its value.
     *
     * @throws IllegalArgumentException if the key, or a part of it, has no value equality
     */
    public static long hash(@Nullable Object key) {
        if (key instanceof String text) {
            return Hashing.ofString(text);
        }
        if (key instanceof Long number) {
            return mix(number);
        }
        if (key instanceof Integer number) {
            return mix(number);
        }
        if (key == null) {
            return Hashing.NULL;
        }
        try {
            return KeyShape.of(key.getClass()).hash(key);
        } catch (StackOverflowError e) {
            throw KeyShape.refusal(key.getClass(), "it contains itself or is nested too deeply");
        }
    }

    /**
     * Whether two keys have the same content. If so, they have the same {@link #hash}.
     *
     * @throws IllegalArgumentException if the answer depends on a part that has no value equality
     */
    @SuppressWarnings("ReferenceEquality") // A shortcut.
    public static boolean equal(@Nullable Object a, @Nullable Object b) {
        if (a == b) {
            return true;
        }
        if (a == null || b == null) {
            return false;
        }
        if (a instanceof String text) {
            return text.equals(b);
        }
        if (a instanceof Long number) {
            return number.equals(b);
        }
        return KeyShape.of(a.getClass()).equal(a, b);
    }

    /** Spreads the bits of a number, one to one. This is the output function of the SplitMix64 generator. */
    public static long mix(long value) {
        long bits = value + 0x9e3779b97f4a7c15L;
        bits = (bits ^ (bits >>> 30)) * 0xbf58476d1ce4e5b9L;
        bits = (bits ^ (bits >>> 27)) * 0x94d049bb133111ebL;
        return bits ^ (bits >>> 31);
    }

    /** Gives a key content equality in the JDK's hash maps and sets. */
    public static <K> Wrapped<K> wrap(K key) {
        return new Wrapped<>(key, hash(key));
    }

    /**
     * A key with its content hash. The order is that of the hashes, which lets a hash map search a crowded bucket as a
     * tree; it is not consistent with {@code equals}.
     */
    public static sealed class Wrapped<K> implements Comparable<Wrapped<K>> {
        private final K key;
        private final long hash;

        private Wrapped(K key, long hash) {
            this.key = key;
            this.hash = hash;
        }

        /** The key itself. */
        public K key() {
            return key;
        }

        /** The key's {@link Keys#hash}. */
        public long hash() {
            return hash;
        }

        @Override
        public final boolean equals(@Nullable Object other) {
            if (!(other instanceof Wrapped<?> wrapped) || hash != wrapped.hash) {
                return false;
            }
            if (equal(key, wrapped.key)) {
                return true;
            }
            // Numbers that differ only in their width have one hash.
            if ((wrapped instanceof Restored) != (this instanceof Restored)) {
                KeyTypes saved = new KeyTypes();
                saved.add(this instanceof Restored ? key : wrapped.key);
                saved.check(this instanceof Restored ? wrapped.key : key);
            }
            return false;
        }

        @Override
        public final int hashCode() {
            return Long.hashCode(hash);
        }

        @Override
        public int compareTo(Wrapped<K> other) {
            return Long.compare(hash, other.hash);
        }

        @Override
        public String toString() {
            return String.valueOf(key);
        }
    }

    /** A wrapped key from a checkpoint. */
    public static final class Restored<K> extends Wrapped<K> {
        public Restored(K key) {
            super(key, Keys.hash(key));
        }
    }
}
