package dev.penstock.codec;

import dev.penstock.codec.key.Keys;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Writes equal sets or maps as equal bytes, whatever order they iterate in. What it writes is read as any other data. */
record Canonical(StoredType storedAs) implements StoredType {
    /** The encoding that a built-in one shares with its relatives, whose instances may be equal to its own. */
    static StoredType of(StoredType type) {
        if (type instanceof JdkCollection collection) {
            return switch (collection) {
                case FIXED_SIZE_LIST, UNMODIFIABLE_LIST, SYNCHRONIZED_LIST -> JdkCollection.ARRAY_LIST;
                case HASH_SET, LINKED_HASH_SET, UNMODIFIABLE_SET, SYNCHRONIZED_SET ->
                    new Canonical(JdkCollection.LINKED_HASH_SET);
                default -> type;
            };
        }
        if (type instanceof JdkMap map) {
            return switch (map) {
                case HASH_MAP, LINKED_HASH_MAP, UNMODIFIABLE_MAP, SYNCHRONIZED_MAP ->
                    new Canonical(JdkMap.LINKED_HASH_MAP);
                default -> type;
            };
        }
        return type == JdkHolder.IMMUTABLE_ENTRY ? JdkHolder.MUTABLE_ENTRY : type;
    }

    @Override
    public String name() {
        return storedAs.name();
    }

    @Override
    public void write(Object value, Encoder out) throws Exception {
        if (value instanceof Map<?, ?> map) {
            Map<Object, Object> ordered = new LinkedHashMap<>();
            for (Map.Entry<?, ?> entry : inOrderOfHash(map.entrySet())) {
                ordered.put(entry.getKey(), entry.getValue());
            }
            storedAs.write(ordered, out);
        } else {
            storedAs.write(inOrderOfHash((Collection<?>) value), out);
        }
    }

    private static <T> List<T> inOrderOfHash(Collection<T> elements) {
        List<T> ordered = new ArrayList<>(elements);
        ordered.sort(Comparator.comparingLong(Keys::hash));
        return ordered;
    }

    @Override
    public Object read(Decoder in) throws Exception {
        return storedAs.read(in);
    }
}
