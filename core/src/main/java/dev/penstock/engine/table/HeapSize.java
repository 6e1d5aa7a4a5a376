package dev.penstock.engine.table;

import java.lang.ref.WeakReference;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.RandomAccess;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Estimates the heap that an object keeps alive, with no codec and no agent. It visits a bounded number of objects, and
 * judges a collection by a few of its elements. A large object that it has just met is shared, and is not counted again.
 */
public final class HeapSize {
    private static final int MAX_DEPTH = 16;
    private static final int MIN_SAMPLED_ELEMENTS = 8;
    private static final int LARGE_BYTES = 2048;
    private static final int LARGE_OBJECTS_KEPT = 16;
    private static final int HEADER_BYTES = 16;
    private static final int UNKNOWN_BYTES = 48;

    /** A reference takes four bytes in heaps of under 32 GB. */
    public static final int REFERENCE_BYTES = Runtime.getRuntime().maxMemory() < 31L << 30 ? 4 : 8;

    private static final ClassValue<Shape> SHAPES = new ClassValue<>() {
        @Override
        protected Shape computeValue(Class<?> type) {
            return Shape.of(type);
        }
    };

    private final @Nullable Object[] ancestors = new Object[MAX_DEPTH];
    private final ArrayDeque<WeakReference<Object>> large = new ArrayDeque<>(0);
    private final int maxVisits;
    private final @Nullable Predicate<Object> excluded;
    private int visitsLeft;

    /** How many elements the next collection is judged by. Those within it get fewer. */
    private int sampleSize;

    /** Creates an estimator that is quick enough for a sample of the items or rows. */
    public HeapSize() {
        this(200, MIN_SAMPLED_ELEMENTS, null);
    }

    private HeapSize(int maxVisits, int sampleSize, @Nullable Predicate<Object> excluded) {
        this.maxVisits = maxVisits;
        this.sampleSize = sampleSize;
        this.excluded = excluded;
    }

    /** An estimator for a whole operator, which takes milliseconds and does not look into the excluded objects. */
    public static HeapSize thorough(Predicate<Object> excluded) {
        return new HeapSize(200_000, 256, excluded);
    }

    /** An instance's own bytes, and those of its references that can be followed. */
    private record Shape(int bytes, List<Field> references) {
        static Shape of(Class<?> type) {
            int bytes = 12;
            List<Field> references = new ArrayList<>();
            for (Class<?> part = type; part != null; part = part.getSuperclass()) {
                for (Field field : part.getDeclaredFields()) {
                    if (!Modifier.isStatic(field.getModifiers())) {
                        bytes += width(field.getType());
                        if (!field.getType().isPrimitive() && !isJdk(part) && field.trySetAccessible()) {
                            references.add(field);
                        }
                    }
                }
            }
            return new Shape((bytes + 7) & -8, references);
        }
    }

    private static boolean isJdk(Class<?> type) {
        return type.getClassLoader() == null || type.getClassLoader() == ClassLoader.getPlatformClassLoader();
    }

    private static int width(Class<?> type) {
        if (!type.isPrimitive()) {
            return REFERENCE_BYTES;
        }
        return type == long.class || type == double.class ? 8 : type == byte.class || type == boolean.class ? 1 : 4;
    }

    /** The bytes of an object and of all that it refers to. */
    public long of(Object value) {
        visitsLeft = maxVisits;
        return visit(value, 0);
    }

    private long visit(@Nullable Object value, int depth) {
        if (value == null || value instanceof Enum || value instanceof Boolean || value instanceof Class) {
            return 0;
        } else if (value instanceof Long || value instanceof Double || value instanceof Integer) {
            return value instanceof Integer ? 16 : 24;
        } else if (depth == MAX_DEPTH || --visitsLeft < 0) {
            return UNKNOWN_BYTES;
        } else if (isCounted(value, depth) || (excluded != null && excluded.test(value))) {
            return 0;
        }
        ancestors[depth] = value;
        long bytes;
        try {
            bytes = measure(value, depth + 1);
        } catch (ReflectiveOperationException | RuntimeException | LinkageError e) {
            bytes = UNKNOWN_BYTES; // Such as a shared collection that another thread changes.
        }
        ancestors[depth] = null;
        if (bytes >= LARGE_BYTES) {
            large.addFirst(new WeakReference<>(value));
            if (large.size() > LARGE_OBJECTS_KEPT) {
                large.removeLast();
            }
        }
        return bytes;
    }

    private boolean isCounted(Object value, int depth) {
        for (int i = 0; i < depth; i++) {
            if (ancestors[i] == value) {
                return true;
            }
        }
        for (WeakReference<Object> seen : large) {
            if (seen.refersTo(value)) {
                large.remove(seen);
                large.addFirst(seen);
                return true;
            }
        }
        return false;
    }

    private long measure(Object value, int depth) throws ReflectiveOperationException {
        Class<?> type = value.getClass();
        if (value instanceof String text) {
            return 44 + (long) text.length() * (!text.isEmpty() && text.charAt(text.length() / 2) > 0xff ? 2 : 1);
        } else if (value instanceof Object[] array) {
            return HEADER_BYTES + elements(Arrays.asList(array), REFERENCE_BYTES, depth);
        } else if (type.isArray()) {
            return HEADER_BYTES + (long) Array.getLength(value) * width(type.getComponentType());
        } else if (isJdk(type)) {
            return UNKNOWN_BYTES + content(value, depth);
        }
        Shape shape = SHAPES.get(type);
        long bytes = shape.bytes;
        for (Field field : shape.references) {
            bytes += visit(field.get(value), depth);
        }
        boolean extendsJdkCollection = value instanceof HashMap || value instanceof ArrayList;
        return extendsJdkCollection ? bytes + content(value, depth) : bytes;
    }

    /** The JDK's classes are closed to reflection, so they are asked what they hold. */
    private long content(Object value, int depth) {
        if (value instanceof Collection<?> items) {
            boolean inArray = items instanceof RandomAccess || items instanceof ArrayDeque;
            return elements(items, inArray ? REFERENCE_BYTES * 3 / 2 : UNKNOWN_BYTES, depth);
        } else if (value instanceof Map<?, ?> map) {
            return UNKNOWN_BYTES + elements(map.entrySet(), REFERENCE_BYTES, depth);
        } else if (value instanceof Map.Entry<?, ?> entry) {
            return visit(entry.getKey(), depth) + visit(entry.getValue(), depth);
        } else if (value instanceof Optional<?> optional) {
            return visit(optional.orElse(null), depth);
        } else if (value instanceof AtomicReference<?> reference) {
            return visit(reference.get(), depth);
        } else if (value instanceof CharSequence text) {
            return 2L * text.length();
        } else if (value instanceof BigInteger number) {
            return number.bitLength() / 8;
        } else if (value instanceof BitSet bits) {
            return bits.size() / 8;
        }
        return value instanceof ByteBuffer buffer ? buffer.capacity() : 0;
    }

    private long elements(Collection<?> items, int slotBytes, int depth) {
        int size = items.size();
        int wanted = Math.min(size, sampleSize);
        int outerSampleSize = sampleSize;
        sampleSize = Math.max(MIN_SAMPLED_ELEMENTS, sampleSize / Math.max(1, Math.min(8, size)));
        List<?> indexed = items instanceof List<?> list && items instanceof RandomAccess ? list : null;
        Iterator<?> iterator = items.iterator();
        long bytes = 0;
        int sampled = 0;
        for (; sampled < wanted && (sampled == 0 || visitsLeft > 0); sampled++) {
            bytes += visit(
                    indexed != null ? indexed.get((int) ((long) sampled * size / wanted)) : iterator.next(), depth);
        }
        sampleSize = outerSampleSize;
        return size == 0 ? 0 : (slotBytes + bytes / sampled) * size;
    }
}
