package dev.penstock.examples;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.sun.source.util.JavacTask;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.PackageElement;
import javax.lang.model.element.Parameterizable;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;
import javax.tools.JavaCompiler;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;

/**
 * What programs can use of some source files: the public and protected declarations in exported packages, less those
 * whose Javadoc starts with "Internal:".
 */
final class PublicApi {
    private static final Pattern OWN_TYPE = Pattern.compile("dev\\.penstock\\.[\\w.]*\\w");
    private static final Set<String> OF_EVERY_OBJECT = Set.of("equals(java.lang.Object)", "hashCode()", "toString()");
    private static final Set<Modifier> SHOWN = Set.of(
            Modifier.PROTECTED, Modifier.ABSTRACT, Modifier.DEFAULT, Modifier.STATIC, Modifier.SEALED, Modifier.FINAL);

    private final Elements elements;
    private final Predicate<String> isExported;

    /** For each type by name, its declaration and then those of its members. */
    private final Map<String, List<String>> types = new TreeMap<>();

    private PublicApi(Elements elements, Predicate<String> isExported) {
        this.elements = elements;
        this.isExported = isExported;
    }

    /** Reads source files. A type that is not on the class path, as Jackson 3's are not, is listed as they spell it. */
    static PublicApi of(List<Path> sources, Predicate<String> isExported) throws IOException {
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        try (StandardJavaFileManager files = compiler.getStandardFileManager(null, null, UTF_8)) {
            JavacTask task = (JavacTask) compiler.getTask(
                    null,
                    files,
                    problem -> {},
                    List.of("-proc:none"),
                    null,
                    files.getJavaFileObjectsFromPaths(sources));
            PublicApi api = new PublicApi(task.getElements(), isExported);
            List<String> packages = new ArrayList<>();
            task.parse().forEach(file -> packages.add(file.getPackageName().toString()));
            for (String name : Set.copyOf(packages)) {
                api.addTypesIn(api.elements.getPackageElement(name));
            }
            return api;
        }
    }

    /** The list of some top-level types and the types within them, with a line for each declaration. */
    List<String> lines(Predicate<String> hasTopLevelType) {
        return types.entrySet().stream()
                .filter(type -> hasTopLevelType.test(type.getKey().replaceFirst("(\\.[A-Z]\\w*).*", "$1")))
                .flatMap(type -> type.getValue().stream())
                .toList();
    }

    /** The declarations that name a type of Penstock's which is no part of the API. */
    List<String> leaks() {
        List<String> leaks = new ArrayList<>();
        types.forEach((type, lines) -> lines.stream()
                .filter(line -> !OWN_TYPE.matcher(line)
                        .results()
                        .map(MatchResult::group)
                        .allMatch(types::containsKey))
                .forEach(line -> leaks.add(type + ": " + line.strip())));
        return leaks;
    }

    private void addTypesIn(Element parent) {
        for (TypeElement type : ElementFilter.typesIn(parent.getEnclosedElements())) {
            if (isApi(type)) {
                Stream<String> members = elements.getAllMembers(type).stream()
                        .filter(member -> isListedUnder(type, member))
                        .map(member -> "    " + tidy(declaration(member)))
                        .sorted();
                types.put(
                        type.toString(),
                        Stream.concat(Stream.of(tidy(header(type))), members).toList());
                addTypesIn(type);
            }
        }
    }

    private boolean isApi(Element element) {
        return element instanceof PackageElement parent
                ? isExported.test(parent.getQualifiedName().toString())
                : isOffered(element) && isApi(element.getEnclosingElement());
    }

    private boolean isOffered(Element element) {
        Set<Modifier> modifiers = element.getModifiers();
        return (modifiers.contains(Modifier.PUBLIC) || modifiers.contains(Modifier.PROTECTED))
                && !String.valueOf(elements.getDocComment(element)).strip().startsWith("Internal:");
    }

    /** A type lists its own members, and those that it inherits from a class which is not public. */
    private boolean isListedUnder(TypeElement type, Element member) {
        Element owner = member.getEnclosingElement();
        return !(member instanceof TypeElement)
                && (owner.equals(type) || !owner.getModifiers().contains(Modifier.PUBLIC))
                && isOffered(member)
                && !OF_EVERY_OBJECT.contains(member.toString());
    }

    private String header(TypeElement type) {
        List<String> supertypes = Stream.concat(Stream.of(type.getSuperclass()), type.getInterfaces().stream())
                .map(Object::toString)
                .filter(name -> !name.matches("none|java\\.lang\\.(Object|Record|Enum<.*)"))
                .toList();
        String kind = type.getKind().name().toLowerCase(Locale.ROOT);
        return (type.getKind() == ElementKind.ENUM ? "" : modifiers(type)) + kind + " " + type + typeParameters(type)
                + (supertypes.isEmpty() ? "" : " extends " + String.join(", ", supertypes));
    }

    private static String declaration(Element member) {
        if (!(member instanceof ExecutableElement method)) {
            return modifiers(member) + member.getSimpleName() + ": " + member.asType();
        }
        String parameters = method.getParameters().stream()
                .map(parameter -> parameter.asType().toString())
                .collect(joining(", ", "(", ")"));
        return modifiers(method)
                + method.getSimpleName()
                + typeParameters(method)
                + (method.isVarArgs() ? parameters.replaceFirst("\\[]\\)$", "...)") : parameters)
                + (method.getKind() == ElementKind.CONSTRUCTOR ? "" : ": " + method.getReturnType())
                + (method.getThrownTypes().isEmpty() ? "" : " throws " + method.getThrownTypes());
    }

    private static String modifiers(Element element) {
        return element.getModifiers().stream()
                .filter(SHOWN::contains)
                .map(modifier -> modifier + " ")
                .collect(joining());
    }

    private static String typeParameters(Parameterizable element) {
        return element.getTypeParameters().isEmpty()
                ? ""
                : element.getTypeParameters().stream()
                        .map(parameter -> parameter + " extends " + parameter.getBounds())
                        .collect(joining(", ", "<", ">"));
    }

    /** Drops annotations, which each JDK prints in its own way, and what goes without saying. */
    private static String tidy(String declaration) {
        String plain = declaration.replaceAll("@[\\w.]+ ?", "").replaceAll(" +(?=\\[|\\.\\.\\.)", "");
        return plain.replaceAll(" extends java\\.lang\\.Object(?=[,>])|\\bjava\\.(lang|util)\\.(?=[A-Z])", "");
    }
}
