package dev.penstock.cli;

import dev.penstock.job.JobFailedException;
import java.lang.reflect.InvocationTargetException;
import java.util.List;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;

/** Says why a program failed, without a stack trace. */
final class FailureText {
    /** The JDK's are here since a stored exception's frames have no module. */
    private static final List<String> LIBRARY_PACKAGES = List.of("dev.penstock.", "picocli.", "java.", "jdk.", "sun.");

    private FailureText() {}

    /** Strips the exceptions that only carry another one across reflection or a future. */
    static Throwable unwrap(Throwable failure) {
        boolean carrier = failure instanceof InvocationTargetException
                || failure instanceof CompletionException
                || failure instanceof ExecutionException
                || failure instanceof ExceptionInInitializerError;
        return carrier && failure.getCause() != null ? unwrap(failure.getCause()) : failure;
    }

    /** The message, after the line of the user's own code that the exception came from, if there is one. */
    static String of(Throwable failure) {
        if (failure instanceof JobFailedException) {
            return (failure.getCause() == null ? "" : origin(failure.getCause())) + failure.getMessage();
        }
        return origin(failure) + failure;
    }

    private static String origin(Throwable failure) {
        for (StackTraceElement frame : failure.getStackTrace()) {
            if (frame.getModuleName() == null
                    && frame.getFileName() != null
                    && LIBRARY_PACKAGES.stream().noneMatch(frame.getClassName()::startsWith)) {
                return frame.getFileName() + ':' + frame.getLineNumber() + ": ";
            }
        }
        return "";
    }
}
