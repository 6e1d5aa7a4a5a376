package dev.penstock.mapreduce;

import java.io.Serializable;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.mozilla.javascript.Context;
import org.mozilla.javascript.NativeArray;
import org.mozilla.javascript.NativeObject;
import org.mozilla.javascript.ScriptRuntime;
import org.mozilla.javascript.Scriptable;
import org.mozilla.javascript.ScriptableObject;
import org.mozilla.javascript.Undefined;

/** Copies values between a script and Java. No Java object enters a script, and no script object leaves it. */
final class ScriptValues {
    private static final int MAX_DEPTH = 200;
    private static final long MAX_ELEMENTS = 50_000_000;
    private static final long FIRST_INEXACT = 1L << 53;

    /** Beyond 64 bits a number is taken for a measurement, and not for an id or a count. */
    private static final double LAST_INTEGER = 0x1p64;

    private ScriptValues() {}

    static @Nullable Serializable toJava(@Nullable Object value) {
        return toJava(value, 0);
    }

    private static @Nullable Serializable toJava(@Nullable Object value, int depth) {
        if (depth > MAX_DEPTH) {
            throw new IllegalArgumentException("A value contains itself, or is nested over " + MAX_DEPTH + " deep");
        } else if (value == null || Undefined.isUndefined(value) || value == Scriptable.NOT_FOUND) {
            return null;
        } else if (value instanceof Boolean || value instanceof BigInteger) {
            return (Serializable) value;
        } else if (value instanceof CharSequence text) {
            return text.toString();
        } else if (value instanceof Number number) {
            return exact(number.doubleValue());
        } else if (value instanceof NativeArray array && array.getLength() <= MAX_ELEMENTS) {
            ArrayList<@Nullable Object> elements = new ArrayList<>();
            for (int i = 0; i < array.getLength(); i++) {
                elements.add(toJava(array.get(i, array), depth + 1));
            }
            return elements;
        } else if (value instanceof NativeObject object) {
            LinkedHashMap<String, @Nullable Object> entries = new LinkedHashMap<>();
            for (Object id : object.getIds()) {
                Object entry =
                        id instanceof Integer index ? object.get(index, object) : object.get(id.toString(), object);
                entries.put(id.toString(), toJava(entry, depth + 1));
            }
            return entries;
        }
        String kind = value instanceof Scriptable object ? object.getClassName() : ScriptRuntime.typeof(value);
        throw new IllegalArgumentException(
                "A " + kind + " cannot be stored; use strings, numbers, booleans, objects and" + " arrays of up to "
                        + MAX_ELEMENTS + " elements");
    }

    private static Number exact(double number) {
        if (Math.abs(number) >= (double) FIRST_INEXACT && Math.abs(number) <= LAST_INTEGER) {
            throw new IllegalArgumentException(
                    "The number " + new BigDecimal(number) + " is 2^53 or more, so it may have"
                            + " been rounded. Use a BigInt, such as 9007199254740993n, or a string.");
        }
        if (Math.abs(number) < (double) FIRST_INEXACT && number == Math.rint(number)) {
            return (long) number;
        }
        return number;
    }

    /** A long that a number could not hold exactly becomes a BigInt. */
    static @Nullable Object toScript(@Nullable Object value, Context context, Scriptable scope) {
        if (value == null || value instanceof String || value instanceof Boolean || value instanceof BigInteger) {
            return value;
        } else if (value instanceof Long number && (number >= FIRST_INEXACT || number <= -FIRST_INEXACT)) {
            return BigInteger.valueOf(number);
        } else if (value instanceof Number number && !(value instanceof BigDecimal)) {
            return number.doubleValue();
        } else if (value instanceof Collection<?> elements) {
            return context.newArray(
                    scope,
                    elements.stream()
                            .map(each -> toScript(each, context, scope))
                            .toArray());
        } else if (value instanceof Map<?, ?> entries) {
            ScriptableObject object = (ScriptableObject) context.newObject(scope);
            entries.forEach((key, each) -> put(object, String.valueOf(key), toScript(each, context, scope)));
            return object;
        }
        throw new IllegalArgumentException(
                "A script cannot take a " + value.getClass().getName()
                        + "; give it maps, lists, strings, booleans and numbers other than BigDecimal");
    }

    /** Defines an own property, even one named {@code __proto__} or {@code 7}. */
    private static void put(ScriptableObject object, String key, @Nullable Object value) {
        ScriptRuntime.StringIdOrIndex id = ScriptRuntime.toStringIdOrIndex(key);
        if (id.getStringId() == null) {
            object.put(id.getIndex(), object, value);
        } else {
            object.put(key, object, value);
        }
    }
}
