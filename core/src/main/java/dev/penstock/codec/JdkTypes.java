package dev.penstock.codec;

import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The closed list of JDK types that have an encoding. Schemas store the names of the enum constants that implement them,
 * so those names must be unique and may never change.
 */
final class JdkTypes {
    /** A built-in encoding. */
    interface BuiltIn extends StoredType {
        /**
         * The names of the classes that it writes, apart by spaces and without the usual packages. Names reach the
         * private classes too, and spare a process from loading those it never uses.
         */
        String classNames();
    }

    private static final List<BuiltIn[]> ALL = List.of(
            JdkCollection.values(),
            JdkMap.values(),
            JdkHolder.values(),
            JdkValue.values(),
            JdkTime.values(),
            PrimitiveArray.values());

    private static final Set<String> SHORT_NAME_PACKAGES = Set.of(
            "java.io",
            "java.lang",
            "java.math",
            "java.net",
            "java.nio",
            "java.time",
            "java.util",
            "java.util.concurrent",
            "java.util.concurrent.atomic");

    private JdkTypes() {}

    /** The first encoding that names a JDK class. */
    static @Nullable StoredType of(Class<?> type) {
        if (Path.class.isAssignableFrom(type)) {
            return JdkValue.PATH;
        } else if (Charset.class.isAssignableFrom(type)) {
            return JdkValue.CHARSET;
        }
        String name = type.getTypeName();
        boolean hasShortName = !type.isArray() && SHORT_NAME_PACKAGES.contains(type.getPackageName());
        String listed = hasShortName ? name.substring(type.getPackageName().length() + 1) : name;
        for (BuiltIn[] group : ALL) {
            for (BuiltIn builtIn : group) {
                if ((" " + builtIn.classNames() + " ").contains(" " + listed + " ")) {
                    return builtIn;
                }
            }
        }
        return null;
    }

    static StoredType named(String name) {
        for (BuiltIn[] group : ALL) {
            for (BuiltIn builtIn : group) {
                if (builtIn.name().equals(name)) {
                    return builtIn;
                }
            }
        }
        throw new CodecException("The data holds the built-in type " + name
                + ", which this release of Penstock lacks. Use the release that wrote it, or a later one.");
    }
}
