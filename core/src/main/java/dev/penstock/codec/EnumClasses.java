package dev.penstock.codec;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.util.Collection;
import org.jspecify.annotations.Nullable;

/** Finds the enum class of an {@code EnumSet} or {@code EnumMap}. An empty one tells it only to a serialization stream. */
final class EnumClasses extends ObjectOutputStream {
    private @Nullable Class<?> found;

    private EnumClasses() throws IOException {
        super(OutputStream.nullOutputStream());
    }

    static Class<?> of(Object container, Collection<?> constants) throws IOException {
        if (!constants.isEmpty()) {
            return ((Enum<?>) constants.iterator().next()).getDeclaringClass();
        }
        try (EnumClasses stream = new EnumClasses()) {
            stream.writeObject(container);
            return requireNonNull(stream.found);
        }
    }

    @Override
    protected void annotateClass(Class<?> type) {
        if (type.isEnum()) {
            found = type;
        }
    }
}
