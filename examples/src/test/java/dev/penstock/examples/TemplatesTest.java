package dev.penstock.examples;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.ReferencedClassObject;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.penstock.jit.ClassCopies;
import dev.penstock.jit.Template;
import java.io.IOException;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds the templates of every library to the rules in {@link ClassCopies}. */
class TemplatesTest {
    private static final Pattern MARK = Pattern.compile("/\\*\\*[\\s*]*Template:");
    private static final JavaClasses OFFENDERS = withSupertypes(List.of(TemplatesTest.class.getDeclaredClasses()));

    private static JavaClasses candidates;
    private static List<JavaClass> templates;

    /** Reads only the classes that speak of templates or copy them, which saves seconds. */
    @BeforeAll
    static void findTheTemplates() throws IOException, ClassNotFoundException {
        List<Class<?>> classes = new ArrayList<>();
        List<Class<?>> marked = new ArrayList<>();
        for (Library library : Library.all()) {
            for (Path source : library.sources()) {
                String text = Files.readString(source);
                if (text.contains("Template") || text.contains("ClassCopies.")) {
                    Class<?> type = Class.forName(library.className(source), false, ClassLoader.getSystemClassLoader());
                    classes.addAll(List.of(type.getNestMembers()));
                    if (MARK.matcher(text).find()) {
                        marked.add(type);
                    }
                }
            }
        }
        candidates = withSupertypes(classes);
        templates = candidates.stream()
                .filter(type ->
                        marked.contains(type.reflect()) || (type.isAssignableTo(Template.class) && !type.isInterface()))
                .toList();
    }

    /** ArchUnit sees the calls only of the classes that it is given. */
    private static JavaClasses withSupertypes(List<Class<?>> classes) {
        return new ClassFileImporter()
                .importClasses(classes.stream().flatMap(TemplatesTest::lineage).collect(toSet()));
    }

    private static Stream<Class<?>> lineage(Class<?> type) {
        Stream<Class<?>> supertypes =
                Stream.concat(Stream.ofNullable(type.getSuperclass()), Stream.of(type.getInterfaces()));
        return Stream.concat(
                Stream.of(type),
                supertypes
                        .filter(above -> above.getName().startsWith("dev.penstock."))
                        .flatMap(TemplatesTest::lineage));
    }

    @ParameterizedTest
    @EnumSource
    void everyTemplateKeepsTheRule(TemplateRule rule) {
        assertThat(templates)
                .extracting(JavaClass::getSimpleName)
                .contains("MapOperator", "SummingLong", "FunctionReader");
        assertThat(templates.stream().flatMap(template -> rule.breaches(template).stream()))
                .as(rule.name())
                .isEmpty();
    }

    @Test
    void everyClassThatIsCopiedIsMarkedAsATemplate() {
        List<JavaClass> copied = candidates.stream()
                .filter(type -> type.getMethodCallsFromSelf().stream()
                        .anyMatch(call -> call.getTargetOwner().isEquivalentTo(ClassCopies.class)))
                .flatMap(type -> type.getReferencedClassObjects().stream())
                .map(ReferencedClassObject::getValue)
                .filter(type -> type.getName().startsWith("dev.penstock.") && !type.isEquivalentTo(ClassCopies.class))
                .filter(type -> !Modifier.isAbstract(type.reflect().getModifiers()))
                .filter(type -> lineage(type.reflect()).count() > 1) // A copy is used through a supertype.
                .toList();
        assertThat(copied).isNotEmpty().isSubsetOf(templates);
    }

    static Stream<Arguments> offenders() {
        return Stream.of(
                Arguments.of(TemplateRule.IS_TOP_LEVEL, Overrides.class),
                Arguments.of(TemplateRule.HAS_ONE_CONSTRUCTOR, TwoConstructors.class),
                Arguments.of(TemplateRule.HOLDS_NO_LAMBDA, Lambda.class),
                Arguments.of(TemplateRule.HOLDS_NO_LAMBDA, OwnMethodReference.class),
                Arguments.of(TemplateRule.HOLDS_NO_NESTED_CLASS, AnonymousClass.class),
                Arguments.of(TemplateRule.HAS_NO_STATIC_STATE, StaticState.class),
                Arguments.of(TemplateRule.NEVER_DECLARES_ITS_OWN_TYPE, OwnField.class),
                Arguments.of(TemplateRule.NEVER_DECLARES_ITS_OWN_TYPE, OwnParameter.class),
                Arguments.of(TemplateRule.INHERITS_NO_HOT_METHOD, Inherits.class));
    }

    /** Being nested here, each also breaks the rule to be top-level. */
    @ParameterizedTest
    @MethodSource("offenders")
    void aClassThatBreaksARuleIsCaught(TemplateRule rule, Class<?> offender) {
        JavaClass type = OFFENDERS.get(offender);
        assertThat(Stream.of(TemplateRule.values())
                        .filter(each -> !each.breaches(type).isEmpty()))
                .containsOnly(TemplateRule.IS_TOP_LEVEL, rule);
    }

    record TwoConstructors(int size) {
        TwoConstructors() {
            this(0);
        }
    }

    static class Lambda {
        Supplier<String> name() {
            return () -> "tea";
        }
    }

    static class OwnMethodReference {
        Supplier<String> supplier() {
            return this::name;
        }

        String name() {
            return "tea";
        }
    }

    static class AnonymousClass {
        Object create() {
            return new Object() {};
        }
    }

    static class StaticState {
        static final List<String> SEEN = new ArrayList<>();
    }

    static class OwnField {
        OwnField next;
    }

    static class OwnParameter {
        void add(OwnParameter other) {}
    }

    abstract static class Caller {
        void item(Consumer<Object> next) {
            next.accept("tea");
        }
    }

    static class Inherits extends Caller {}

    static class Overrides extends Caller {
        @Override
        void item(Consumer<Object> next) {
            next.accept("cake");
        }
    }
}
