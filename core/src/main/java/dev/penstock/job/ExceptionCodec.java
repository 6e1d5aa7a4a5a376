package dev.penstock.job;

import dev.penstock.codec.Decoder;
import dev.penstock.codec.Encoder;
import dev.penstock.codec.StoredNames;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Internal: the stored form of an exception, which can be read without its class. It is the class name, message and stack
 * trace of each exception in the chain of causes, and reaches to the end of what holds it.
 */
public final class ExceptionCodec {
    private static final int MAX_CAUSES = 16;

    private ExceptionCodec() {}

    /** Writes an exception and its causes, each with the top of its stack trace. */
    public static void write(Throwable failure, int maxFrames, Encoder out) {
        Throwable cause = failure;
        for (int depth = 0; cause != null && depth < MAX_CAUSES; depth++, cause = cause.getCause()) {
            out.writeString(
                    cause instanceof StoredException stored ? stored.getClassName() : StoredNames.of(cause.getClass()));
            out.writeObject(cause.getMessage());
            StackTraceElement[] frames = cause.getStackTrace();
            out.writeVarLong(Math.min(frames.length, maxFrames));
            for (int i = 0; i < Math.min(frames.length, maxFrames); i++) {
                out.writeString(frames[i].getClassName());
                out.writeString(frames[i].getMethodName());
                out.writeObject(frames[i].getFileName());
                out.writeVarLong(frames[i].getLineNumber());
            }
        }
    }

    /** Reads an exception, as a {@link StoredException} if it cannot be made again from these classes. */
    public static Exception read(Decoder in, ClassLoader classes) {
        String className = in.readString();
        String message = (String) in.readObject();
        List<StackTraceElement> frames = new ArrayList<>();
        for (long left = in.readVarLong(); left > 0; left--) {
            frames.add(new StackTraceElement(
                    in.readString(), in.readString(), (String) in.readObject(), (int) in.readVarLong()));
        }
        Exception exception = rebuild(className, message, in.hasMore() ? read(in, classes) : null, classes);
        exception.setStackTrace(frames.toArray(new StackTraceElement[0]));
        return exception;
    }

    /** An exception of the same class if a message and a cause are all there is to it, and otherwise a stand-in. */
    private static Exception rebuild(
            String className, @Nullable String message, @Nullable Exception cause, ClassLoader loader) {
        try {
            Class<? extends Exception> type = Class.forName(StoredNames.className(className, loader), false, loader)
                    .asSubclass(Exception.class);
            if (!hasStateOfItsOwn(type)) {
                Exception same = type.getConstructor(String.class).newInstance(message);
                if (Objects.equals(same.getMessage(), message)) {
                    return cause == null ? same : (Exception) same.initCause(cause);
                }
            }
        } catch (ReflectiveOperationException | ClassCastException | IllegalStateException | LinkageError e) {
            // The class is gone, is an Error, lacks that constructor or takes no cause.
        }
        return new StoredException(className, message, cause);
    }

    private static boolean hasStateOfItsOwn(Class<?> type) {
        for (Class<?> owner = type; owner != Exception.class; owner = owner.getSuperclass()) {
            for (Field field : owner.getDeclaredFields()) {
                if (!Modifier.isStatic(field.getModifiers()) && !Modifier.isTransient(field.getModifiers())) {
                    return true;
                }
            }
        }
        return false;
    }
}
