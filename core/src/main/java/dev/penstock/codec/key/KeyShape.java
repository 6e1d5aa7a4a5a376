package dev.penstock.codec.key;

import dev.penstock.codec.Fields;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** How the keys of one class are hashed and compared. */
interface KeyShape {
    ClassValue<KeyShape> BY_CLASS = new ClassValue<>() {
        @Override
        protected KeyShape computeValue(Class<?> type) {
            KeyShape shape = ContainerKey.of(type);
            if (shape == null && (Fields.isJdk(type) || Enum.class.isAssignableFrom(type))) {
                shape = ValueKey.of(type);
            }
            return shape != null ? shape : new FieldKey(type);
        }
    };

    static KeyShape of(Class<?> type) {
        return BY_CLASS.get(type);
    }

    static IllegalArgumentException refusal(Class<?> type, String reason) {
        return new IllegalArgumentException(type.getName() + " cannot be a key or a part of one: " + reason
                + ". Key by a string, a number or a record of the values that identify it.");
    }

    long hash(Object key);

    /** Compares a key of this shape with one of any class. */
    boolean equal(Object key, Object other);

    /** Hands over the keys within a key, each with something that is equal for the same place in another key. */
    default void forEachPart(Object key, BiConsumer<Object, @Nullable Object> action) {}
}
