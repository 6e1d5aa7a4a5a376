package dev.penstock.codec.key;

import dev.penstock.codec.Fields;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Keys that hold other keys. Which implementation of a collection holds them makes no difference. */
enum ContainerKey implements KeyShape {
    ARRAY,
    LIST,
    SET,
    MAP,
    ENTRY,
    OPTIONAL;

    /** A short list is often a tuple, with another type at each index. Later indexes count as one place. */
    private static final int MAX_PLACES = 16;

    static @Nullable ContainerKey of(Class<?> type) {
        if (type.isArray()) {
            return ARRAY;
        } else if (List.class.isAssignableFrom(type)) {
            return LIST;
        } else if (Set.class.isAssignableFrom(type)) {
            return SET;
        } else if (Map.class.isAssignableFrom(type)) {
            return MAP;
        } else if (Map.Entry.class.isAssignableFrom(type)) {
            // A user's entry with further fields is more than its key and value.
            return Fields.isJdk(type) || Fields.of(type).size() <= 2 ? ENTRY : null;
        }
        return type == Optional.class ? OPTIONAL : null;
    }

    @Override
    public long hash(Object key) {
        return switch (this) {
            case ARRAY -> key instanceof byte[] bytes ? Hashing.ofBytes(bytes) : hashInOrder(elementsOf(key));
            case LIST -> hashInOrder((List<?>) key);
            case SET -> hashInAnyOrder((Set<?>) key);
            case MAP -> hashInAnyOrder(((Map<?, ?>) key).entrySet());
            case ENTRY ->
                Hashing.ofPair(
                        Keys.hash(((Map.Entry<?, ?>) key).getKey()), Keys.hash(((Map.Entry<?, ?>) key).getValue()));
            case OPTIONAL -> Keys.mix(Keys.hash(((Optional<?>) key).orElse(null)));
        };
    }

    @Override
    public boolean equal(Object key, Object other) {
        if (key.getClass() != other.getClass() && KeyShape.of(other.getClass()) != this) {
            return false;
        }
        return switch (this) {
            case ARRAY ->
                (key instanceof Object[] left && other instanceof Object[] right)
                        ? equalInOrder(Arrays.asList(left), Arrays.asList(right))
                        : Objects.deepEquals(key, other);
            case LIST -> equalInOrder((List<?>) key, (List<?>) other);
            case SET -> equalInAnyOrder((Set<?>) key, (Set<?>) other);
            case MAP -> equalInAnyOrder(((Map<?, ?>) key).entrySet(), ((Map<?, ?>) other).entrySet());
            case ENTRY ->
                Keys.equal(((Map.Entry<?, ?>) key).getKey(), ((Map.Entry<?, ?>) other).getKey())
                        && Keys.equal(((Map.Entry<?, ?>) key).getValue(), ((Map.Entry<?, ?>) other).getValue());
            case OPTIONAL -> Keys.equal(((Optional<?>) key).orElse(null), ((Optional<?>) other).orElse(null));
        };
    }

    @Override
    public void forEachPart(Object key, BiConsumer<Object, @Nullable Object> action) {
        List<?> parts = switch (this) {
            case ARRAY -> key instanceof byte[] ? List.of() : elementsOf(key);
            case LIST -> (List<?>) key;
            case SET -> new ArrayList<>((Set<?>) key);
            case MAP -> new ArrayList<>(((Map<?, ?>) key).entrySet());
            case ENTRY -> Arrays.asList(((Map.Entry<?, ?>) key).getKey(), ((Map.Entry<?, ?>) key).getValue());
            case OPTIONAL -> ((Optional<?>) key).stream().toList();
        };
        int index = 0;
        for (Object part : parts) {
            action.accept(Map.entry(this, this == SET || this == MAP ? 0 : Math.min(index++, MAX_PLACES)), part);
        }
    }

    private static List<?> elementsOf(Object array) {
        if (array instanceof Object[] objects) {
            return Arrays.asList(objects);
        }
        Object[] boxed = new Object[Array.getLength(array)];
        for (int i = 0; i < boxed.length; i++) {
            boxed[i] = array instanceof int[] ints
                    ? (Object) ints[i]
                    : array instanceof long[] longs ? (Object) longs[i] : Array.get(array, i);
        }
        return Arrays.asList(boxed);
    }

    private static long hashInOrder(List<?> elements) {
        long hash = Hashing.SEQUENCE;
        for (Object element : elements) {
            hash = Hashing.step(hash, Keys.hash(element));
        }
        return Keys.mix(hash);
    }

    private static long hashInAnyOrder(Set<?> elements) {
        long sum = Hashing.UNORDERED;
        for (Object element : elements) {
            sum += Keys.hash(element);
        }
        return Keys.mix(sum);
    }

    private static boolean equalInOrder(List<?> left, List<?> right) {
        if (left.size() != right.size()) {
            return false;
        }
        Iterator<?> others = right.iterator();
        for (Object element : left) {
            if (!Keys.equal(element, others.next())) {
                return false;
            }
        }
        return true;
    }

    private static boolean equalInAnyOrder(Set<?> left, Set<?> right) {
        return left.size() == right.size() && countByContent(left).equals(countByContent(right));
    }

    /** A set of arrays can hold the same content more than once. */
    private static Map<Object, Integer> countByContent(Set<?> elements) {
        Map<Object, Integer> counts = new HashMap<>();
        for (Object element : elements) {
            counts.merge(Keys.wrap(element), 1, Integer::sum);
        }
        return counts;
    }
}
