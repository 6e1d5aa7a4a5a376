package dev.penstock.examples;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaMethod;
import com.tngtech.archunit.core.domain.JavaMethodCall;
import com.tngtech.archunit.core.domain.JavaModifier;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The rules that {@link dev.penstock.jit.ClassCopies} sets for a template. */
enum TemplateRule {
    IS_TOP_LEVEL,
    HAS_ONE_CONSTRUCTOR,
    HOLDS_NO_LAMBDA,
    HOLDS_NO_NESTED_CLASS,
    HAS_NO_STATIC_STATE,
    NEVER_DECLARES_ITS_OWN_TYPE,
    INHERITS_NO_HOT_METHOD;

    /** Methods with a virtual call that a template may inherit. Any other counts as hot. */
    private static final Set<String> HARMLESS = Set.of(
            // Called for each checkpoint or pause, and not for each item.
            "Sender.barrier",
            "Sender.end",
            "Sender.idle",
            // These only pass on to another method of the same object, whose exact class their caller has checked.
            "FlatAggregate.accumulate",
            "FlatAggregate.combine",
            "FlatAggregate.create",
            "FlatAggregate.finish",
            "Fold.absorb",
            "Fold.newTable",
            "KeyedProcessor.onProcessingTimer");

    /** The parts of a class that break this rule. */
    List<String> breaches(JavaClass template) {
        Class<?> type = template.reflect();
        Stream<?> parts = switch (this) {
            case IS_TOP_LEVEL -> Stream.ofNullable(type.getEnclosingClass());
            case HAS_ONE_CONSTRUCTOR ->
                Stream.of(type.getDeclaredConstructors()).skip(1);
            case HOLDS_NO_LAMBDA -> lambdas(template);
            case HOLDS_NO_NESTED_CLASS ->
                Stream.of(type.getNestMembers()).filter(member -> type.equals(member.getEnclosingClass()));
            case HAS_NO_STATIC_STATE -> Stream.of(type.getDeclaredFields()).filter(TemplateRule::isStaticState);
            case NEVER_DECLARES_ITS_OWN_TYPE ->
                template.getMembers().stream()
                        .filter(member -> member.getDescriptor().contains(type.descriptorString()));
            case INHERITS_NO_HOT_METHOD -> inheritedVirtualCalls(template);
        };
        return parts.map(Object::toString).toList();
    }

    /** A reference to a method of the template counts too, unlike one to a method of another class. */
    private static Stream<?> lambdas(JavaClass template) {
        return Stream.concat(
                Stream.of(template.reflect().getDeclaredMethods())
                        .filter(method -> method.getName().startsWith("lambda$")),
                template.getMethodReferencesFromSelf().stream()
                        .filter(reference -> reference.getTargetOwner().equals(template)));
    }

    private static boolean isStaticState(Field field) {
        boolean isConstant = Modifier.isFinal(field.getModifiers())
                && (field.getType().isPrimitive() || field.getType() == String.class);
        return Modifier.isStatic(field.getModifiers()) && !isConstant;
    }

    /** All copies share the type profile of a call in inherited code. */
    private static Stream<JavaMethodCall> inheritedVirtualCalls(JavaClass template) {
        return template.getAllMethods().stream()
                .filter(method -> method.getOwner().getName().startsWith("dev.penstock."))
                .filter(method -> isInherited(method, template))
                .filter(method -> !HARMLESS.contains(method.getOwner().getSimpleName() + "." + method.getName()))
                .flatMap(method -> method.getMethodCallsFromSelf().stream())
                .filter(TemplateRule::isVirtual);
    }

    private static boolean isInherited(JavaMethod method, JavaClass template) {
        Class<?> owner = method.getOwner().reflect();
        return !method.getOwner().equals(template)
                && !method.getModifiers().contains(JavaModifier.STATIC)
                && Stream.concat(template.getClassHierarchy().stream(), template.getAllRawInterfaces().stream())
                        .map(JavaClass::reflect)
                        .filter(type -> type != owner && owner.isAssignableFrom(type))
                        .flatMap(type -> Stream.of(type.getDeclaredMethods()))
                        .noneMatch(other -> overrides(other, method.reflect()));
    }

    private static boolean overrides(Method lower, Method upper) {
        return lower.getName().equals(upper.getName())
                && List.of(lower.getParameterTypes()).equals(List.of(upper.getParameterTypes()));
    }

    private static boolean isVirtual(JavaMethodCall call) {
        Set<JavaModifier> fixed = Set.of(JavaModifier.FINAL, JavaModifier.STATIC, JavaModifier.PRIVATE);
        return !call.getTargetOwner().getModifiers().contains(JavaModifier.FINAL)
                && call.getTarget().resolveMember().stream()
                        .flatMap(method -> method.getModifiers().stream())
                        .noneMatch(fixed::contains);
    }
}
