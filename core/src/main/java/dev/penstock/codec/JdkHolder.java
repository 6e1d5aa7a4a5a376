package dev.penstock.codec;

import dev.penstock.codec.key.Keys;
import java.util.AbstractMap;
import java.util.Collections;
import java.util.Comparator;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** JDK types that hold a fixed number of other values. A value is that number, then the values. */
enum JdkHolder implements JdkTypes.BuiltIn {
    OPTIONAL("Optional"),
    ATOMIC_REFERENCE("AtomicReference"),
    MUTABLE_ENTRY(
            "AbstractMap$SimpleEntry HashMap$Node HashMap$TreeNode LinkedHashMap$Entry TreeMap$Entry Hashtable$Entry"
                    + " ConcurrentHashMap$MapEntry EnumMap$EntryIterator$Entry"),
    IMMUTABLE_ENTRY("KeyValueHolder jdk.internal.util.NullableKeyValueHolder AbstractMap$SimpleImmutableEntry"
            + " Collections$UnmodifiableMap$UnmodifiableEntrySet$UnmodifiableEntry"),
    NATURAL_ORDER("Comparators$NaturalOrderComparator"),
    REVERSE_ORDER("Collections$ReverseComparator"),
    CASE_INSENSITIVE_ORDER("String$CaseInsensitiveComparator"),
    REVERSED_COMPARATOR("Collections$ReverseComparator2"),
    /** Not the JDK's. Its hash is left out, since the key's class may have changed by the time it is read. */
    WRAPPED_KEY("");

    private final String classNames;

    JdkHolder(String classNames) {
        this.classNames = classNames;
    }

    @Override
    public String classNames() {
        return classNames;
    }

    @Override
    public void write(Object value, Encoder out) {
        switch (this) {
            case OPTIONAL -> writeOne(((Optional<?>) value).orElse(null), ".get()", out);
            case ATOMIC_REFERENCE -> writeOne(((AtomicReference<?>) value).get(), ".get()", out);
            case MUTABLE_ENTRY, IMMUTABLE_ENTRY -> {
                out.writeCount(2);
                out.writePart(((Map.Entry<?, ?>) value).getKey(), ".getKey()");
                out.writePart(((Map.Entry<?, ?>) value).getValue(), ".getValue()");
            }
            case NATURAL_ORDER, REVERSE_ORDER, CASE_INSENSITIVE_ORDER -> out.writeCount(0);
            case REVERSED_COMPARATOR -> writeOne(((Comparator<?>) value).reversed(), ".reversed()", out);
            case WRAPPED_KEY -> writeOne(((Keys.Wrapped<?>) value).key(), ".key()", out);
        }
    }

    private static void writeOne(@Nullable Object part, String step, Encoder out) {
        out.writeCount(1);
        out.writePart(part, step);
    }

    @Override
    @SuppressWarnings("NullAway") // Whatever was wrapped is wrapped again.
    public Object read(Decoder in) {
        in.readCount(); // Only skipping needs it.
        return switch (this) {
            case OPTIONAL -> Optional.ofNullable(in.readPart(".get()", 0));
            case ATOMIC_REFERENCE -> new AtomicReference<>(in.readPart(".get()", 0));
            case MUTABLE_ENTRY ->
                new AbstractMap.SimpleEntry<>(in.readPart(".getKey()", 0), in.readPart(".getValue()", 1));
            case IMMUTABLE_ENTRY ->
                new AbstractMap.SimpleImmutableEntry<>(in.readPart(".getKey()", 0), in.readPart(".getValue()", 1));
            case NATURAL_ORDER -> Comparator.naturalOrder();
            case REVERSE_ORDER -> Comparator.reverseOrder();
            case CASE_INSENSITIVE_ORDER -> String.CASE_INSENSITIVE_ORDER;
            case REVERSED_COMPARATOR -> Collections.reverseOrder((Comparator<?>) in.readPart(".reversed()"));
            case WRAPPED_KEY ->
                in.checksKeyTypes() ? new Keys.Restored<>(in.readPart(".key()")) : Keys.wrap(in.readPart(".key()"));
        };
    }
}
