package dev.penstock.internal;

import java.io.Serializable;
import java.lang.invoke.SerializedLambda;
import java.lang.reflect.Method;
import org.jspecify.annotations.Nullable;

/** Internal: reads what the compiler recorded about a serializable lambda or method reference. */
public final class Lambdas {
    private Lambdas() {}

    /** The name of the class that the function was inferred to return; null if that is {@code Object} or unknown. */
    public static @Nullable String returnType(Serializable function) {
        SerializedLambda lambda = describe(function);
        if (lambda == null) {
            return null;
        }
        String type = lambda.getInstantiatedMethodType();
        String descriptor = type.substring(type.indexOf(')') + 1).replace('/', '.');
        String name = descriptor.startsWith("L") ? descriptor.substring(1, descriptor.length() - 1) : descriptor;
        return name.equals("java.lang.Object") ? null : name;
    }

    /** Whether a stack frame is in the body of a lambda, in a referenced method, or in a method of a function's class. */
    public static boolean isRunningIn(Serializable function, StackTraceElement frame) {
        SerializedLambda lambda = describe(function);
        if (lambda == null) {
            return frame.getClassName().equals(function.getClass().getName());
        }
        return frame.getClassName().equals(lambda.getImplClass().replace('/', '.'))
                && frame.getMethodName().equals(lambda.getImplMethodName());
    }

    private static @Nullable SerializedLambda describe(Serializable function) {
        if (!function.getClass().isSynthetic()) {
            return null;
        }
        try {
            Method writeReplace = function.getClass().getDeclaredMethod("writeReplace");
            return writeReplace.trySetAccessible() && writeReplace.invoke(function) instanceof SerializedLambda lambda
                    ? lambda
                    : null;
        } catch (ReflectiveOperationException e) {
            return null; // Another language's closure.
        }
    }
}
