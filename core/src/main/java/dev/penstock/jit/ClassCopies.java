package dev.penstock.jit;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Instantiates hidden copies of template classes, one copy for each combination of argument classes.
 *
 * <p>HotSpot keeps a type profile per bytecode call site. One class shared by every {@code map} stage would see every
 * mapper in the process and inline none. A copy sees one function and one next operator, so a whole chain compiles into
 * one loop. Copies are cached under weak keys: a repeated job finds its code warm, and a discarded class loader takes
 * its copies along.
 *
 * <p>A template is a top-level class with one constructor. It holds no lambda, no nested class, no static state and no
 * field or parameter of its own type, and it inherits no hot method, since inherited code is not copied.
 */
public final class ClassCopies {
    private static final Node CACHE = new Node();

    private ClassCopies() {}

    /** Calls the constructor of the copy of {@code template} that belongs to the classes of {@code arguments}. */
    public static <T> T instantiate(Class<T> type, Class<? extends T> template, @Nullable Object... arguments) {
        try {
            return type.cast(constructorFor(template, arguments).newInstance(arguments));
        } catch (InvocationTargetException e) {
            if (e.getCause() instanceof RuntimeException cause) {
                throw cause;
            }
            throw new IllegalStateException("The constructor of " + template.getName() + " failed", e);
        } catch (ReflectiveOperationException | IOException e) {
            throw new IllegalStateException("Cannot copy " + template.getName(), e);
        }
    }

    /** Rebuilds a {@link Template} record, and those among its components, from copies. Other values stay as they are. */
    public static <T> T specialize(Class<T> type, T value) {
        if (!(value instanceof Template)) {
            return value;
        }
        RecordComponent[] components = value.getClass().getRecordComponents();
        Object[] arguments = new Object[components.length];
        for (int i = 0; i < components.length; i++) {
            Method accessor = components[i].getAccessor();
            accessor.setAccessible(true);
            try {
                arguments[i] = specialize(Object.class, accessor.invoke(value));
            } catch (ReflectiveOperationException e) {
                throw new IllegalStateException("Cannot read " + accessor, e);
            }
        }
        return instantiate(type, value.getClass().asSubclass(type), arguments);
    }

    private static synchronized Constructor<?> constructorFor(Class<?> template, @Nullable Object[] arguments)
            throws IOException, IllegalAccessException {
        Node node = CACHE.child(template);
        for (Object argument : arguments) {
            node = node.child(argument == null ? Void.class : argument.getClass());
        }
        if (node.constructor == null) {
            node.constructor = copy(template).getDeclaredConstructors()[0];
            node.constructor.setAccessible(true);
        }
        return node.constructor;
    }

    private static Class<?> copy(Class<?> template) throws IOException, IllegalAccessException {
        try (InputStream bytecode = requireNonNull(template.getResourceAsStream(template.getSimpleName() + ".class"))) {
            return MethodHandles.privateLookupIn(template, MethodHandles.lookup())
                    .defineHiddenClass(withoutOwnType(bytecode.readAllBytes(), template), true)
                    .lookupClass();
        }
    }

    /**
     * A record's generated {@code equals}, {@code hashCode} and {@code toString} pass {@code this} as the template's
     * type, which a copy is not. Widening those three descriptors lets the copy verify; the methods cannot be called.
     */
    private static byte[] withoutOwnType(byte[] bytecode, Class<?> template) {
        if (!template.isRecord()) {
            return bytecode;
        }
        String text = new String(bytecode, StandardCharsets.ISO_8859_1);
        for (String rest : List.of("Ljava/lang/Object;)Z", ")I", ")Ljava/lang/String;")) {
            text = text.replace(
                    constant("(" + template.descriptorString() + rest), constant("(Ljava/lang/Object;" + rest));
        }
        return text.getBytes(StandardCharsets.ISO_8859_1);
    }

    /** A short ASCII string as the constant pool holds it: a tag, two bytes of length and the characters. */
    private static String constant(String text) {
        return "\1\0" + (char) text.length() + text;
    }

    private static final class Node {
        private final Map<Class<?>, Node> children = new WeakHashMap<>(2);
        private @Nullable Constructor<?> constructor;

        Node child(Class<?> key) {
            Node child = children.get(key);
            if (child == null) {
                child = new Node();
                children.put(key, child);
            }
            return child;
        }
    }
}
