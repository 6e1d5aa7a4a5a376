package dev.penstock.formats.json;

import com.fasterxml.jackson.annotation.JacksonAnnotationsInside;
import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.WildcardType;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The annotations that each kind of mapper understands. Jackson 2 and 3 share most, but each has its own of databind,
 * such as {@code JsonNaming}, and would pass over the other's without a word.
 */
public enum JsonAnnotations {
    /** Jackson 2, which is also taught the standard namings of Jackson 3. */
    OWN_MAPPER(2),
    JACKSON_2(2),
    JACKSON_3(3);

    private static final String DATABIND_2 = "com.fasterxml.jackson.databind.";
    private static final String DATABIND_3 = "tools.jackson.databind.";

    private final int otherVersion;
    private final String ownPackage;
    private final String otherPackage;

    JsonAnnotations(int version) {
        otherVersion = version == 2 ? 3 : 2;
        ownPackage = version == 2 ? DATABIND_2 : DATABIND_3;
        otherPackage = version == 2 ? DATABIND_3 : DATABIND_2;
    }

    /** Whether a class says anything to Jackson. */
    static boolean areOn(Class<?> type) {
        return elementsOf(type)
                .flatMap(JsonAnnotations::on)
                .anyMatch(found -> nameOf(found).contains(".jackson."));
    }

    /** Checks a class and those that its fields lead to. */
    public void requireUnderstoodWithin(Class<?> type) {
        visit(type, new HashSet<>());
    }

    private void visit(Type type, Set<Class<?>> seen) {
        if (type instanceof ParameterizedType generic) {
            visit(generic.getRawType(), seen);
            Stream.of(generic.getActualTypeArguments()).forEach(argument -> visit(argument, seen));
        } else if (type instanceof WildcardType wildcard) {
            visit(wildcard.getUpperBounds()[0], seen);
        } else if (type instanceof Class<?> array && array.isArray()) {
            visit(array.getComponentType(), seen);
        } else if (type instanceof Class<?> plain && seen.add(plain)) {
            requireUnderstoodOn(plain);
            Stream.ofNullable(plain.getAnnotation(JsonSubTypes.class))
                    .flatMap(subtypes -> Stream.of(subtypes.value()))
                    .forEach(subtype -> visit(subtype.value(), seen));
            withSupertypes(plain)
                    .flatMap(owner -> Stream.of(owner.getDeclaredFields()))
                    .filter(field -> (field.getModifiers() & (Modifier.STATIC | Modifier.TRANSIENT)) == 0)
                    .filter(field -> !field.isAnnotationPresent(JsonIgnore.class))
                    .forEach(field -> visit(field.getGenericType(), seen));
        }
    }

    /** Checks one class. An annotation of the other version does no harm beside its twin of this one. */
    void requireUnderstoodOn(Class<?> type) {
        elementsOf(type).forEach(element -> {
            List<String> names = on(element).map(JsonAnnotations::nameOf).toList();
            on(element)
                    .filter(found -> nameOf(found).startsWith(otherPackage))
                    .filter(found -> !names.contains(nameOf(found).replace(otherPackage, ownPackage)))
                    .filter(found -> this != OWN_MAPPER || standardNamingIn(found) == null)
                    .forEach(found -> {
                        throw new IllegalArgumentException(type.getName() + " has @" + nameOf(found) + " of Jackson "
                                + otherVersion
                                + ", which this mapper would ignore. Pass a mapper of that version with Jackson"
                                + otherVersion + ".format(type, mapper), or use the annotation in " + ownPackage
                                + "annotation.");
                    });
        });
    }

    /** The class of Jackson 2 for the standard naming that a class asks of Jackson 3, if it does. */
    static @Nullable Class<?> namingOfJackson3(Class<?> type) {
        return withSupertypes(type)
                .flatMap(JsonAnnotations::on)
                .flatMap(found -> Stream.<Class<?>>ofNullable(standardNamingIn(found)))
                .findFirst()
                .orElse(null);
    }

    /** Jackson 3 may be absent, so its classes are known only by name. */
    private static @Nullable Class<?> standardNamingIn(Annotation annotation) {
        if (!nameOf(annotation).equals(DATABIND_3 + "annotation.JsonNaming")) {
            return null;
        }
        try {
            Class<?> naming =
                    (Class<?>) annotation.annotationType().getMethod("value").invoke(annotation);
            return Stream.of(PropertyNamingStrategies.class.getClasses())
                    .filter(twin ->
                            twin.getName().replace(DATABIND_2, DATABIND_3).equals(naming.getName()))
                    .findAny()
                    .orElse(null);
        } catch (ReflectiveOperationException e) {
            throw new IllegalArgumentException("Cannot read " + annotation, e);
        }
    }

    private static String nameOf(Annotation annotation) {
        return annotation.annotationType().getName();
    }

    /** The annotations of an element, with those that the user's own annotations bundle. */
    private static Stream<Annotation> on(AnnotatedElement element) {
        return Stream.of(element.getDeclaredAnnotations())
                .flatMap(found -> found.annotationType().isAnnotationPresent(JacksonAnnotationsInside.class)
                        ? Stream.of(found.annotationType().getAnnotations())
                        : Stream.of(found));
    }

    private static Stream<AnnotatedElement> elementsOf(Class<?> type) {
        return withSupertypes(type)
                .flatMap(owner -> Stream.concat(
                        Stream.of(new AnnotatedElement[] {owner}, owner.getDeclaredFields())
                                .flatMap(Arrays::stream),
                        Stream.concat(Stream.of(owner.getDeclaredConstructors()), Stream.of(owner.getDeclaredMethods()))
                                .flatMap(code -> Stream.concat(Stream.of(code), Stream.of(code.getParameters())))));
    }

    /** Leaves out the JDK's classes, which have no such annotations. */
    private static Stream<Class<?>> withSupertypes(Class<?> type) {
        return type.getClassLoader() == null
                ? Stream.empty()
                : Stream.concat(
                        Stream.of(type),
                        Stream.concat(Stream.ofNullable(type.getSuperclass()), Stream.of(type.getInterfaces()))
                                .flatMap(JsonAnnotations::withSupertypes));
    }
}
