package dev.penstock.formats.text;

import static java.util.Objects.requireNonNull;

import dev.penstock.codec.RowType;
import dev.penstock.formats.csv.Spellings;
import dev.penstock.function.Fn;
import java.lang.invoke.MethodType;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Chooses the parser for the type of a field. */
public final class CellParsers {
    private static final List<String> FACTORIES =
            List.of("valueOf", "parse", "fromString", "of", "create", "getInstance");

    private CellParsers() {}

    public static Class<?> boxed(Class<?> type) {
        return MethodType.methodType(type).wrap().returnType();
    }

    /** Whether white space in quotes is part of the value. */
    public static boolean isText(Class<?> type) {
        return type == String.class || boxed(type) == Character.class;
    }

    /** Null if the type has no parser. */
    public static @Nullable CellParser of(Class<?> declared, Spellings spellings, int column) {
        Class<?> type = boxed(declared);
        if (type == String.class) {
            return text -> text;
        } else if (NumberText.TYPES.contains(type)) {
            return spellings.numbers(column).parserOf(type);
        } else if (DateText.TYPES.contains(type)) {
            return spellings.dates(column).parserOf(type);
        } else if (type == Boolean.class) {
            return CellParsers::truth;
        } else if (type == Character.class) {
            return CellParsers::character;
        } else if (type.isEnum()) {
            return constants(type);
        } else if (type == byte[].class) {
            return calling(text -> Base64.getDecoder().decode(text), type);
        }
        return byFactory(type);
    }

    /** A parser that calls the type's own static method from text, such as {@code Duration.parse}; null if it has none. */
    public static @Nullable CellParser byFactory(Class<?> type) {
        return Arrays.stream(type.getMethods())
                .filter(method -> FACTORIES.contains(method.getName())
                        && Modifier.isStatic(method.getModifiers())
                        && method.getReturnType().isAssignableFrom(type)
                        && method.getParameterCount() == 1
                        && CharSequence.class.isAssignableFrom(method.getParameterTypes()[0])
                        && method.getParameterTypes()[0].isAssignableFrom(String.class)
                        && method.trySetAccessible())
                .min(Comparator.comparingInt((Method method) -> FACTORIES.indexOf(method.getName())))
                .map(method -> calling(text -> method.invoke(null, text), type))
                .orElse(null);
    }

    public static CellParser calling(Fn<String, ?> function, Class<?> type) {
        return text -> {
            try {
                return function.apply(text);
            } catch (Exception e) {
                throw new BadCell(
                        "is no " + type.getSimpleName(),
                        e instanceof InvocationTargetException call ? requireNonNull(call.getCause()) : e);
            }
        };
    }

    private static Boolean truth(String text) throws BadCell {
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "true", "t", "yes", "y", "1" -> true;
            case "false", "f", "no", "n", "0" -> false;
            default -> throw new BadCell("is neither true nor false");
        };
    }

    private static Character character(String text) throws BadCell {
        if (text.length() != 1) {
            throw new BadCell("is not one character");
        }
        return text.charAt(0);
    }

    /** Matches a constant's name exactly, or else as column names are matched, if only one constant fits. */
    private static CellParser constants(Class<?> type) {
        Map<String, Object> byName = new LinkedHashMap<>();
        Map<String, List<Object>> byKey = new HashMap<>();
        for (Object constant : type.getEnumConstants()) {
            String name = ((Enum<?>) constant).name();
            byName.put(name, constant);
            byKey.computeIfAbsent(RowType.key(name), unused -> new ArrayList<>())
                    .add(constant);
        }
        return text -> {
            Object exact = byName.get(text);
            if (exact != null) {
                return exact;
            }
            // Signs such as those in "A-" and "C++" tell values apart, so they are not dropped from the end.
            List<Object> alike = text.endsWith("+") || text.endsWith("-") || text.endsWith("#")
                    ? List.of()
                    : byKey.getOrDefault(RowType.key(text), List.of());
            if (alike.size() != 1) {
                throw new BadCell(
                        "is none of " + BadCell.shorten(byName.keySet().toString(), 300));
            }
            return alike.get(0);
        };
    }
}
