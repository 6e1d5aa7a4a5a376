package dev.penstock.codec.key;

import dev.penstock.codec.Fields;
import java.io.IOException;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Finds the fields that a class's {@code equals} compares, or refuses the class.
 *
 * <p>Hashing all fields would split keys that the class calls equal, if it ignores a cached hash or compares an id alone.
 * Its own {@code hashCode} is no help, since that may differ between JVMs. So the method's bytecode is tried on two
 * imagined instances. With all fields alike it must answer true, and the fields that it reads are the key. Then, for each
 * of those, it must answer false when that one differs, and true, reading no further field, when it is null in both.
 */
final class EqualsAnalysis {
    private static final int INVOKEDYNAMIC = 0xba;

    private EqualsAnalysis() {}

    static List<Field> comparedFields(Class<?> type) {
        try {
            Method equals = type.getMethod("equals", Object.class);
            if (equals.getDeclaringClass() == Object.class) {
                throw KeyShape.refusal(type, "it does not override equals, so no two instances are the same key");
            }
            return type.isRecord() && isGenerated(equals) ? Fields.of(type) : analyse(type);
        } catch (IOException | ReflectiveOperationException e) {
            throw KeyShape.refusal(type, "its equals method cannot be read (" + e + ")");
        }
    }

    private static boolean isGenerated(Method equals) throws IOException {
        if (!Modifier.isFinal(equals.getModifiers())) {
            return false;
        }
        ClassFile file = ClassFile.of(equals.getDeclaringClass());
        byte[] body = file == null ? null : file.body("equals", EqualsTrial.DESCRIPTOR);
        return body == null || (body.length == 8 && (body[2] & 0xff) == INVOKEDYNAMIC);
    }

    private static List<Field> analyse(Class<?> type) throws IOException, ReflectiveOperationException {
        Map<Class<?>, ClassFile> files = new HashMap<>();
        Set<Field> compared = new HashSet<>();
        boolean alikeAreEqual = new EqualsTrial(type, files, compared, null, null).answer();
        List<Field> fields = Fields.of(type);
        if (!alikeAreEqual || (compared.isEmpty() && !fields.isEmpty())) {
            throw KeyShape.refusal(type, "its equals method does not compare its fields");
        }
        for (Field field : compared) {
            if (!fields.contains(field)) {
                throw KeyShape.refusal(type, "its equals method reads the transient field " + field.getName());
            }
            Set<Field> read = new HashSet<>();
            if (new EqualsTrial(type, files, read, field, null).answer()
                    || (!field.getType().isPrimitive() && !new EqualsTrial(type, files, read, null, field).answer())
                    || !compared.containsAll(read)) {
                throw KeyShape.refusal(
                        type, "its equals method treats the field " + field.getName() + " as a special case");
            }
        }
        fields.retainAll(compared);
        return fields;
    }
}
