package dev.penstock.codec;

import dev.penstock.codec.key.Keys;
import dev.penstock.codec.key.OwnCollections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Internal: how one job encodes values: its classes, its own codecs and the former names of its classes. Thread-safe. */
public final class Codecs {
    private static final List<Class<?>> PRIMITIVES = List.of(
            boolean.class, byte.class, short.class, char.class, int.class, long.class, float.class, double.class);

    /** What {@link #withRenamedFields} has as the new name of a field that is gone. */
    public static final String DROPPED = "";

    /** What data is written or read for. */
    private enum Purpose {
        /** The code that wrote it reads it. */
        TRANSFER,
        /** As the last, for keys that are compared by their bytes. */
        KEYS,
        DISPLAY,
        RESTORE,
        RESTORE_MIXED_KEYS
    }

    final OwnCollections ownCollections;
    private final Purpose purpose;
    private final ClassLoader loader;
    private final Map<Class<?>, Codec<?>> userCodecs;
    private final Map<String, Class<?>> renamedClasses;
    private final Map<Class<?>, Map<String, String>> renamedFields;
    private final Map<Class<?>, StoredType> types = new ConcurrentHashMap<>();

    /**
     * Describes a job.
     *
     * @param loader finds the classes that encoded data names
     * @param userCodecs take precedence for their classes and subclasses, except for {@code String}, {@code Long}, {@code
     *     Integer}, {@code Double} and {@code Boolean}
     * @param renamedClasses today's classes by their former {@linkplain Class#getName names}
     */
    public Codecs(ClassLoader loader, Map<Class<?>, Codec<?>> userCodecs, Map<String, Class<?>> renamedClasses) {
        this(loader, userCodecs, renamedClasses, Map.of(), Purpose.TRANSFER, new OwnCollections());
    }

    private Codecs(
            ClassLoader loader,
            Map<Class<?>, Codec<?>> userCodecs,
            Map<String, Class<?>> renamedClasses,
            Map<Class<?>, Map<String, String>> renamedFields,
            Purpose purpose,
            OwnCollections ownCollections) {
        this.ownCollections = ownCollections;
        this.purpose = purpose;
        this.loader = loader;
        this.userCodecs = Map.copyOf(userCodecs);
        this.renamedClasses = Map.copyOf(renamedClasses);
        this.renamedFields = Map.copyOf(renamedFields);
    }

    /** Codecs that read data without the job's classes: whatever is not built in comes back as text. */
    public static Codecs forDisplay() {
        return new Codecs(
                ClassLoader.getPlatformClassLoader(),
                Map.of(),
                Map.of(),
                Map.of(),
                Purpose.DISPLAY,
                new OwnCollections());
    }

    /** These codecs, told for some of today's classes what their former fields are called now. */
    public Codecs withRenamedFields(Map<Class<?>, Map<String, String>> renamed) {
        return new Codecs(loader, userCodecs, renamedClasses, renamed, purpose, ownCollections);
    }

    /** These codecs for a checkpoint, which other code may have written. They also look at type arguments. */
    public Codecs forRestore(boolean allowsMixedKeyTypes) {
        Purpose restore = allowsMixedKeyTypes ? Purpose.RESTORE_MIXED_KEYS : Purpose.RESTORE;
        return new Codecs(loader, userCodecs, renamedClasses, renamedFields, restore, ownCollections);
    }

    /** These codecs for keys, which get equal bytes whichever of the common lists, sets and maps they hold. */
    public Codecs forKeys() {
        return new Codecs(loader, userCodecs, renamedClasses, renamedFields, Purpose.KEYS, ownCollections);
    }

    boolean displays() {
        return purpose == Purpose.DISPLAY;
    }

    boolean restores() {
        return purpose == Purpose.RESTORE || purpose == Purpose.RESTORE_MIXED_KEYS;
    }

    boolean checksKeyTypes() {
        return purpose == Purpose.RESTORE;
    }

    Map<String, String> renamedFieldsOf(Class<?> type) {
        return renamedFields.getOrDefault(type, Map.of());
    }

    /** Whether a class has a field that is stored under this name. */
    public static boolean hasField(Class<?> type, String name) {
        return ClassLayout.of(type).indexOf(name) >= 0;
    }

    /** An empty schema, to write with. */
    public Schema newSchema() {
        return new Schema(this);
    }

    /** Reads the result of {@link Schema#toBytes}. A class is looked up only when one of its values is read. */
    public Schema readSchema(byte[] bytes) {
        return Schema.read(this, bytes);
    }

    /** How the instances of a class are written today. */
    StoredType typeOf(Class<?> type) {
        StoredType stored = types.get(type);
        if (stored == null) {
            stored = describe(type);
            Class<?> successor = renamedClasses.get(stored.name());
            if (successor != null && !StoredNames.of(successor).equals(stored.name())) {
                throw new CodecException(stored.name() + " is still in use, but would be read back as "
                        + successor.getName() + ". Remove that JobConfig.renameClass, or rename the class.");
            }
            types.put(type, stored);
        }
        return stored;
    }

    private StoredType describe(Class<?> type) {
        Class<?> served = servedSupertype(type);
        if (served != null) {
            return new CustomType(StoredNames.of(served), userCodecs.get(served));
        }
        if (Keys.Wrapped.class.isAssignableFrom(type)) {
            return JdkHolder.WRAPPED_KEY;
        }
        StoredType builtIn = Fields.isJdk(type) ? JdkTypes.of(type) : null;
        if (builtIn != null) {
            return purpose == Purpose.KEYS ? Canonical.of(builtIn) : builtIn;
        }
        if (type.isArray()) {
            return new ArrayType(type);
        }
        if (Enum.class.isAssignableFrom(type)) {
            return new EnumType(type.isEnum() ? type : type.getSuperclass());
        }
        return new ObjectType(ClassLayout.of(type));
    }

    /** The codec that serves a class, if there is one. */
    @Nullable
    Codec<?> userCodec(Class<?> type) {
        Class<?> served = servedSupertype(type);
        return served == null ? null : userCodecs.get(served);
    }

    private @Nullable Class<?> servedSupertype(Class<?> type) {
        Class<?> nearest = null;
        for (Class<?> candidate : userCodecs.keySet()) {
            if (candidate.isAssignableFrom(type) && (nearest == null || nearest.isAssignableFrom(candidate))) {
                nearest = candidate;
            }
        }
        for (Class<?> other : userCodecs.keySet()) {
            if (nearest != null && other.isAssignableFrom(type) && !other.isAssignableFrom(nearest)) {
                throw CodecException.unsupported(
                        type, "the codecs for " + nearest.getName() + " and " + other.getName() + " both claim it");
            }
        }
        return nearest;
    }

    /** Finds a class by its {@linkplain StoredNames#of stored name}, without initializing it. */
    Class<?> resolve(String name) {
        int end = name.length();
        while (name.startsWith("[]", end - 2)) {
            end -= 2;
        }
        Class<?> type = resolveElement(name.substring(0, end));
        for (; end < name.length(); end += 2) {
            type = type.arrayType();
        }
        return type;
    }

    private Class<?> resolveElement(String name) {
        for (Class<?> primitive : PRIMITIVES) {
            if (primitive.getName().equals(name)) {
                return primitive;
            }
        }
        try {
            Class<?> renamed = renamedClasses.get(name);
            return renamed != null ? renamed : Class.forName(StoredNames.className(name, loader), false, loader);
        } catch (ClassNotFoundException e) {
            throw new CodecException(
                    "The data holds a " + name + ", but the job has no such class. If it was renamed or moved, call"
                            + " JobConfig.renameClass(\"" + name + "\", NewName.class).",
                    e);
        }
    }
}
