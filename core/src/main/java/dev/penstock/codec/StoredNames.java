package dev.penstock.codec;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URL;
import org.jspecify.annotations.Nullable;

/** Internal: goes from a class to the name that data knows it by, and back. See {@link StoredName}. */
public final class StoredNames {
    /** Holds a resource for each {@link StoredName}, with today's name of the class. So jars can be merged. */
    static final String INDEX = "META-INF/penstock/stored/";

    private static final String PREFIX = "dev.penstock.";

    /** The build sets this for tests: a pattern for the jars and folders that hold the product, and not its users. */
    private static final @Nullable String PRODUCT_LOCATIONS = System.getProperty("penstock.test.productLocations");

    private StoredNames() {}

    /** The stored name of a class. Unless it declares one, that is its {@linkplain Class#getTypeName own}. */
    public static String of(Class<?> type) {
        if (type.isArray()) {
            return of(type.getComponentType()) + "[]";
        }
        StoredName declared = type.getName().startsWith(PREFIX) ? type.getAnnotation(StoredName.class) : null;
        return declared == null ? type.getName() : PREFIX + declared.value();
    }

    /** The stored name of the class that has this name today. */
    public static String of(String className, ClassLoader loader) {
        try {
            return className.startsWith(PREFIX) ? of(Class.forName(className, false, loader)) : className;
        } catch (ClassNotFoundException e) {
            throw new TypeNotPresentException(className, e);
        }
    }

    /** Today's name of the class with a stored name. */
    public static String className(String storedName, ClassLoader loader) {
        if (!storedName.startsWith(PREFIX)) {
            return storedName;
        }
        try (InputStream entry = loader.getResourceAsStream(INDEX + storedName.substring(PREFIX.length()))) {
            return entry == null ? storedName : new String(entry.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot look up the class that is stored as " + storedName, e);
        }
    }

    /** Fails a test of Penstock that stores a class of the product which could not be moved afterwards. */
    static void requireDeclared(Class<?> type) {
        if (type.isArray()) {
            requireDeclared(type.getComponentType());
        } else if (PRODUCT_LOCATIONS != null && type.getName().startsWith(PREFIX)) {
            Class<?> named = Enum.class.isAssignableFrom(type) && !type.isEnum() ? type.getSuperclass() : type;
            URL location = named.getProtectionDomain().getCodeSource().getLocation();
            if (String.valueOf(location).matches(PRODUCT_LOCATIONS) && !named.isAnnotationPresent(StoredName.class)) {
                throw new CodecException(named.getName() + " is stored, so it needs a @StoredName and a fixture.");
            }
        }
    }
}
