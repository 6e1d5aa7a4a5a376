package dev.penstock.mapreduce;

import java.io.Serializable;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.Value;
import org.graalvm.polyglot.proxy.ProxyArray;
import org.jspecify.annotations.Nullable;

/** Copies values between a script and Java. No Java object enters a script, and no script object leaves it. */
final class ScriptValues {
    private static final int MAX_DEPTH = 200;
    private static final long MAX_ELEMENTS = 50_000_000;
    private static final long FIRST_INEXACT = 1L << 53;

    /** Beyond 64 bits a number is taken for a measurement, and not for an id or a count. */
    private static final double LAST_INTEGER = 0x1p64;

    private final Value kindOf;
    private final Value entriesOf;
    private final Value newArray;
    private final Value newObject;
    private final Value newBigInt;

    /** Takes the language's own functions, before a script can give their names to others. */
    ScriptValues(Context context) {
        this.kindOf = Sandbox.helper(context, "(tag => value => tag.call(value).slice(8, -1))({}.toString)");
        this.entriesOf = Sandbox.helper(context, "Object.entries");
        this.newArray = Sandbox.helper(context, "Array.from");
        this.newObject = Sandbox.helper(context, "Object.fromEntries");
        this.newBigInt = Sandbox.helper(context, "BigInt");
    }

    @Nullable
    Serializable toJava(Value value) {
        return toJava(value, 0);
    }

    private @Nullable Serializable toJava(Value value, int depth) {
        if (depth > MAX_DEPTH) {
            throw new IllegalArgumentException("A value contains itself, or is nested over " + MAX_DEPTH + " deep");
        } else if (value.isNull()) {
            return null;
        } else if (value.isBoolean()) {
            return value.asBoolean();
        } else if (value.isString()) {
            return value.asString();
        }
        String kind = kindOf.execute(value).asString();
        if (kind.equals("Number")) {
            return exact(value.asDouble());
        } else if (kind.equals("BigInt")) {
            return value.asBigInteger();
        } else if (kind.equals("Array") && value.getArraySize() <= MAX_ELEMENTS) {
            ArrayList<@Nullable Object> elements = new ArrayList<>();
            for (long i = 0, size = value.getArraySize(); i < size; i++) {
                elements.add(toJava(value.getArrayElement(i), depth + 1));
            }
            return elements;
        } else if (kind.equals("Object")) {
            LinkedHashMap<String, @Nullable Object> copy = new LinkedHashMap<>();
            Value entries = entriesOf.execute(value);
            for (long i = 0, size = entries.getArraySize(); i < size; i++) {
                Value entry = entries.getArrayElement(i);
                copy.put(entry.getArrayElement(0).asString(), toJava(entry.getArrayElement(1), depth + 1));
            }
            return copy;
        }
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
    @Nullable
    Object toScript(@Nullable Object value) {
        if (value == null || value instanceof String || value instanceof Boolean) {
            return value;
        } else if (value instanceof BigInteger
                || (value instanceof Long number && (number >= FIRST_INEXACT || number <= -FIRST_INEXACT))) {
            return newBigInt.execute(value.toString());
        } else if (value instanceof Number number && !(value instanceof BigDecimal)) {
            return number.doubleValue();
        } else if (value instanceof Collection<?> elements) {
            return newArray.execute(
                    ProxyArray.fromArray(elements.stream().map(this::toScript).toArray()));
        } else if (value instanceof Map<?, ?> entries) {
            return object(entries, this::toScript);
        }
        throw new IllegalArgumentException(
                "A script cannot take a " + value.getClass().getName()
                        + "; give it maps, lists, strings, booleans and numbers other than BigDecimal");
    }

    /** Makes an object with a property of its own for each key, even {@code __proto__}. */
    <V> Value object(Map<?, V> entries, Function<V, @Nullable Object> convert) {
        Object[] pairs = entries.entrySet().stream()
                .map(entry -> ProxyArray.fromArray(String.valueOf(entry.getKey()), convert.apply(entry.getValue())))
                .toArray();
        return newObject.execute(ProxyArray.fromArray(pairs));
    }
}
