package dev.penstock.codec;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.SortedSet;
import java.util.Stack;
import java.util.TreeSet;
import java.util.Vector;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CopyOnWriteArraySet;
import org.jspecify.annotations.Nullable;

/**
 * The JDK's collections. A value is a count, then that many values: the comparator or enum class if the kind has one, and
 * the elements. A view of another collection comes back as a copy.
 */
@SuppressWarnings("JdkObsolete") // Users choose the classes.
enum JdkCollection implements JdkTypes.BuiltIn {
    ARRAY_LIST("ArrayList ArrayList$SubList AbstractList$SubList AbstractList$RandomAccessSubList HashMap$Values"
            + " LinkedHashMap$LinkedValues TreeMap$Values"),
    LINKED_LIST("LinkedList"),
    VECTOR("Vector"),
    STACK("Stack"),
    COPY_ON_WRITE_LIST("CopyOnWriteArrayList"),
    FIXED_SIZE_LIST("Arrays$ArrayList"),
    UNMODIFIABLE_LIST("ImmutableCollections$List12 ImmutableCollections$ListN"
            + " ImmutableCollections$SubList Collections$EmptyList"
            + " Collections$SingletonList Collections$CopiesList Collections$UnmodifiableList"
            + " Collections$UnmodifiableRandomAccessList Collections$UnmodifiableCollection"),
    SYNCHRONIZED_LIST("Collections$SynchronizedList Collections$SynchronizedRandomAccessList"),
    HASH_SET("HashSet HashMap$KeySet"),
    LINKED_HASH_SET("LinkedHashSet LinkedHashMap$LinkedKeySet"),
    CONCURRENT_HASH_SET("ConcurrentHashMap$KeySetView"),
    COPY_ON_WRITE_SET("CopyOnWriteArraySet"),
    UNMODIFIABLE_SET("ImmutableCollections$Set12 ImmutableCollections$SetN"
            + " Collections$EmptySet Collections$SingletonSet Collections$UnmodifiableSet"),
    SYNCHRONIZED_SET("Collections$SynchronizedSet"),
    ARRAY_DEQUE("ArrayDeque"),
    CONCURRENT_QUEUE("ConcurrentLinkedQueue"),
    CONCURRENT_DEQUE("ConcurrentLinkedDeque"),
    TREE_SET("TreeSet TreeMap$KeySet"),
    SKIP_LIST_SET("ConcurrentSkipListSet"),
    UNMODIFIABLE_SORTED_SET("Collections$UnmodifiableSortedSet Collections$UnmodifiableNavigableSet"
            + " Collections$UnmodifiableNavigableSet$EmptyNavigableSet"),
    PRIORITY_QUEUE("PriorityQueue"),
    ENUM_SET("RegularEnumSet JumboEnumSet");

    private final String classNames;

    JdkCollection(String classNames) {
        this.classNames = classNames;
    }

    @Override
    public String classNames() {
        return classNames;
    }

    @Override
    public void write(Object value, Encoder out) throws IOException {
        Collection<?> elements = (Collection<?>) value;
        int size = elements.size();
        if (out.ownCollections().areWatched() && value instanceof Set) {
            out.ownCollections().check(elements);
        }
        switch (this) {
            case TREE_SET, SKIP_LIST_SET, UNMODIFIABLE_SORTED_SET, PRIORITY_QUEUE -> {
                out.writeCount(size + 1L);
                out.writePart(
                        value instanceof SortedSet<?> set ? set.comparator() : ((PriorityQueue<?>) value).comparator(),
                        ".comparator()");
            }
            case ENUM_SET -> {
                out.writeCount(size + 1L);
                out.writeObject(EnumClasses.of(value, elements));
            }
            default -> out.writeCount(size);
        }
        out.writeElements(elements, size);
    }

    @Override
    @SuppressWarnings({"unchecked", "rawtypes"}) // The enum class is known only at run time.
    public Object read(Decoder in) {
        int count = in.readCount();
        int capacity = Decoder.capacityFor(count);
        return switch (this) {
            case ARRAY_LIST -> in.readElements(new ArrayList<>(capacity), count);
            case LINKED_LIST -> in.readElements(new LinkedList<>(), count);
            case VECTOR -> in.readElements(new Vector<>(), count);
            case STACK -> in.readElements(new Stack<>(), count);
            case COPY_ON_WRITE_LIST -> new CopyOnWriteArrayList<>(in.readElements(new ArrayList<>(capacity), count));
            case FIXED_SIZE_LIST ->
                Arrays.asList(in.readElements(new ArrayList<>(capacity), count).toArray());
            case UNMODIFIABLE_LIST -> Collections.unmodifiableList(in.readElements(new ArrayList<>(capacity), count));
            case SYNCHRONIZED_LIST -> Collections.synchronizedList(in.readElements(new ArrayList<>(capacity), count));
            case HASH_SET -> in.readElements(new HashSet<>(), count);
            case LINKED_HASH_SET -> in.readElements(new LinkedHashSet<>(), count);
            case CONCURRENT_HASH_SET -> in.readElements(ConcurrentHashMap.newKeySet(), count);
            case COPY_ON_WRITE_SET -> new CopyOnWriteArraySet<>(in.readElements(new ArrayList<>(capacity), count));
            case UNMODIFIABLE_SET -> Collections.unmodifiableSet(in.readElements(new LinkedHashSet<>(), count));
            case SYNCHRONIZED_SET -> Collections.synchronizedSet(in.readElements(new LinkedHashSet<>(), count));
            case ARRAY_DEQUE -> in.readElements(new ArrayDeque<>(capacity), count);
            case CONCURRENT_QUEUE -> in.readElements(new ConcurrentLinkedQueue<>(), count);
            case CONCURRENT_DEQUE -> in.readElements(new ConcurrentLinkedDeque<>(), count);
            case TREE_SET -> in.readElements(new TreeSet<>(readComparator(in)), count - 1);
            case SKIP_LIST_SET -> in.readElements(new ConcurrentSkipListSet<>(readComparator(in)), count - 1);
            case UNMODIFIABLE_SORTED_SET ->
                Collections.unmodifiableNavigableSet(in.readElements(new TreeSet<>(readComparator(in)), count - 1));
            case PRIORITY_QUEUE -> in.readElements(new PriorityQueue<>(readComparator(in)), count - 1);
            case ENUM_SET -> in.readElements(EnumSet.noneOf(in.read(Class.class)), count - 1);
        };
    }

    @SuppressWarnings("unchecked") // It compared these elements before.
    static @Nullable Comparator<Object> readComparator(Decoder in) {
        return (Comparator<Object>) in.readPart(".comparator()");
    }
}
