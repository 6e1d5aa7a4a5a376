package dev.penstock.codec;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;

/** Internal: finds the fields that make up the content of a record or plain class. */
public final class Fields {
    /**
     * How often a class is handled by reflection before it gets method handles. These run as fast as hand-written code,
     * but take tens of milliseconds to link, which a small job would never earn back.
     */
    public static final int REFLECTIVE_CALLS = 100_000;

    private Fields() {}

    @SuppressWarnings("ReferenceEquality")
    public // Class loaders have identity.
    static boolean isJdk(Class<?> type) {
        ClassLoader loader = type.getClassLoader();
        String module = type.getModule().getName();
        return loader == null
                || loader == ClassLoader.getPlatformClassLoader()
                || (module != null && module.startsWith("jdk."));
    }

    /**
     * The fields that are neither static nor transient, inherited ones included, by name. They are not yet accessible.
     * Of two fields with one name, that of the superclass comes first.
     */
    public static List<Field> of(Class<?> type) {
        List<Field> fields = new ArrayList<>();
        for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
            for (Field field : owner.getDeclaredFields()) {
                if (!Modifier.isStatic(field.getModifiers()) && !Modifier.isTransient(field.getModifiers())) {
                    int index = 0;
                    while (index < fields.size() && fields.get(index).getName().compareTo(field.getName()) < 0) {
                        index++;
                    }
                    fields.add(index, field);
                }
            }
        }
        return fields;
    }
}
