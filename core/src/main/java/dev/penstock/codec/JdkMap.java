package dev.penstock.codec;

import java.io.IOException;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Hashtable;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import org.jspecify.annotations.Nullable;

/**
 * The JDK's maps. A value is a count, then that many values: the comparator, enum class or access-order flag if the kind
 * has one, and keys and values in turn.
 */
@SuppressWarnings("JdkObsolete") // Users choose the classes.
enum JdkMap implements JdkTypes.BuiltIn {
    HASH_MAP("HashMap"),
    LINKED_HASH_MAP("LinkedHashMap"),
    CONCURRENT_HASH_MAP("ConcurrentHashMap"),
    HASHTABLE("Hashtable"),
    UNMODIFIABLE_MAP("ImmutableCollections$Map1 ImmutableCollections$MapN Collections$EmptyMap Collections$SingletonMap"
            + " Collections$UnmodifiableMap"),
    SYNCHRONIZED_MAP("Collections$SynchronizedMap"),
    TREE_MAP("TreeMap TreeMap$AscendingSubMap TreeMap$DescendingSubMap"),
    SKIP_LIST_MAP("ConcurrentSkipListMap"),
    UNMODIFIABLE_SORTED_MAP("Collections$UnmodifiableSortedMap Collections$UnmodifiableNavigableMap"
            + " Collections$UnmodifiableNavigableMap$EmptyNavigableMap"),
    ENUM_MAP("EnumMap");

    private final String classNames;

    JdkMap(String classNames) {
        this.classNames = classNames;
    }

    @Override
    public String classNames() {
        return classNames;
    }

    @Override
    public void write(Object value, Encoder out) throws IOException {
        Map<?, ?> map = (Map<?, ?>) value;
        int size = map.size();
        if (out.ownCollections().areWatched()) {
            out.ownCollections().check(map.keySet());
        }
        switch (this) {
            case TREE_MAP, SKIP_LIST_MAP, UNMODIFIABLE_SORTED_MAP -> {
                out.writeCount(2L * size + 1);
                out.writePart(((SortedMap<?, ?>) map).comparator(), ".comparator()");
            }
            case ENUM_MAP -> {
                out.writeCount(2L * size + 1);
                out.writeObject(EnumClasses.of(map, map.keySet()));
            }
            case LINKED_HASH_MAP -> {
                out.writeCount(2L * size + 1);
                out.writeObject(isAccessOrdered((LinkedHashMap<?, ?>) map));
            }
            default -> out.writeCount(2L * size);
        }
        int written = 0;
        for (Map.Entry<?, ?> entry : map.entrySet()) {
            out.writePart(entry.getKey(), "[key]");
            out.writePart(entry.getValue(), "[value]");
            written++;
        }
        Encoder.requireUnchanged(size, written);
    }

    /** The map does not tell, so a clone of it is tried. */
    @SuppressWarnings({"unchecked", "NonApiType"}) // The clone is emptied first.
    private static boolean isAccessOrdered(LinkedHashMap<?, ?> map) {
        Map<Boolean, Boolean> clone = (Map<Boolean, Boolean>) map.clone();
        clone.clear();
        clone.put(false, false);
        clone.put(true, true);
        clone.replace(false, false);
        return clone.keySet().iterator().next();
    }

    @Override
    @SuppressWarnings({"unchecked", "rawtypes"}) // The enum class is known only at run time.
    public Object read(Decoder in) {
        int size = in.readCount() / 2;
        return switch (this) {
            case HASH_MAP -> fill(new HashMap<>(), size, in);
            case LINKED_HASH_MAP -> fill(new LinkedHashMap<>(16, 0.75f, in.read(Boolean.class)), size, in);
            case CONCURRENT_HASH_MAP -> fill(new ConcurrentHashMap<>(), size, in);
            case HASHTABLE -> fill(new Hashtable<>(), size, in);
            case UNMODIFIABLE_MAP -> Collections.unmodifiableMap(fill(new LinkedHashMap<>(), size, in));
            case SYNCHRONIZED_MAP -> Collections.synchronizedMap(fill(new LinkedHashMap<>(), size, in));
            case TREE_MAP -> fill(new TreeMap<>(JdkCollection.readComparator(in)), size, in);
            case SKIP_LIST_MAP -> fill(new ConcurrentSkipListMap<>(JdkCollection.readComparator(in)), size, in);
            case UNMODIFIABLE_SORTED_MAP ->
                Collections.unmodifiableNavigableMap(fill(new TreeMap<>(JdkCollection.readComparator(in)), size, in));
            case ENUM_MAP -> fill(new EnumMap(in.read(Class.class)), size, in);
        };
    }

    private static <M extends Map<@Nullable Object, @Nullable Object>> M fill(M map, int size, Decoder in) {
        for (int i = 0; i < size; i++) {
            map.put(in.readPart("[key]", 0), in.readPart("[value]", 1));
        }
        if (in.checksKeyTypes()) {
            in.codecs().ownCollections.restored(map.keySet());
        }
        return map;
    }
}
