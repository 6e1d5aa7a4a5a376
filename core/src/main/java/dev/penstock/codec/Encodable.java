package dev.penstock.codec;

import java.io.Serializable;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.AbstractList;
import java.util.AbstractMap;
import java.util.Set;

/** Decides whether a class is no more than its fields, so that writing those loses nothing. */
final class Encodable {
    private static final Set<String> SERIALIZATION_HOOKS =
            Set.of("writeObject", "readObject", "writeReplace", "readResolve", "readExternal");

    private Encodable() {}

    /** Runs before writing and before reading, which is what keeps data from naming a JDK class to instantiate. */
    static void check(Class<?> type) {
        if (type.isHidden() || type.isAnonymousClass()) {
            throw CodecException.unsupported(type, "a lambda or an anonymous class has no lasting name");
        }
        if (Fields.isJdk(type) || type.isArray()) {
            throw CodecException.unsupported(type, "it is not one of the JDK types that have a built-in encoding");
        }
        if (Modifier.isAbstract(type.getModifiers())) {
            throw CodecException.unsupported(type, "it is abstract");
        }
        boolean hasTransientField = false;
        boolean hasHook = false;
        for (Class<?> owner = type; owner != Object.class; owner = owner.getSuperclass()) {
            // The fields of AbstractList and AbstractMap are a modification count and cached views.
            if (owner == AbstractList.class || owner == AbstractMap.class) {
                break;
            }
            for (Field field : owner.getDeclaredFields()) {
                if (!Modifier.isStatic(field.getModifiers())) {
                    if (Fields.isJdk(owner)) {
                        throw CodecException.unsupported(type, "it inherits private state from " + owner.getName());
                    }
                    hasTransientField |= Modifier.isTransient(field.getModifiers());
                }
            }
            hasHook |= Serializable.class.isAssignableFrom(owner) && declaresHook(owner);
        }
        if (hasTransientField && hasHook) {
            throw CodecException.unsupported(type, "it restores transient fields through Java serialization");
        }
    }

    private static boolean declaresHook(Class<?> owner) {
        for (Method method : owner.getDeclaredMethods()) {
            if (SERIALIZATION_HOOKS.contains(method.getName())) {
                return true;
            }
        }
        return false;
    }
}
