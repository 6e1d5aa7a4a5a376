package dev.penstock.cluster.wire;

import dev.penstock.codec.Codec;
import dev.penstock.codec.Decoder;
import dev.penstock.codec.Encoder;
import dev.penstock.job.ExceptionCodec;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * Carries a job's exception in the form of {@link ExceptionCodec}, which any process can read. The object itself goes
 * along by Java serialization, so that a reader who has its classes also gets its fields.
 */
public final class Throwables implements Codec<Throwable> {
    /** As many as the JVM records. */
    private static final int MAX_FRAMES = 1024;

    private final transient ClassLoader classes;

    Throwables(ClassLoader classes) {
        this.classes = classes;
    }

    /** The stored form, then the object with null in any field that is not serializable. */
    public static byte[] toBytes(Throwable failure) {
        Encoder form = Encoding.INTERNAL.codecs().newSchema().newEncoder();
        ExceptionCodec.write(failure, MAX_FRAMES, form);
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes) {
            {
                enableReplaceObject(true);
            }

            @Override
            protected @Nullable Object replaceObject(Object object) {
                return object instanceof Serializable ? object : null;
            }
        }) {
            out.writeObject(form.toBytes());
            out.writeObject(failure);
        } catch (IOException | RuntimeException e) {
            // The stored form is written, and the reader falls back on it.
        }
        return bytes.toByteArray();
    }

    /** The exception, with stand-ins if a class of it is not at hand. */
    public static Throwable fromBytes(byte[] bytes, ClassLoader classes) {
        Object first = "An exception that cannot be read";
        try (ObjectInputStream in = new JobObjects(bytes, classes)) {
            first = in.readObject();
            return (Throwable) in.readObject();
        } catch (IOException | ClassNotFoundException | RuntimeException | LinkageError e) {
            // An older job record has only the exception's text in place of the stored form.
            return first instanceof byte[] form
                    ? ExceptionCodec.read(
                            Encoding.INTERNAL.codecs().newSchema().newDecoder(form, 0, form.length), classes)
                    : withoutTrace(new RuntimeException(first.toString()));
        }
    }

    /** The reader's own stack would pass for the job's. */
    private static Throwable withoutTrace(Throwable standIn) {
        standIn.setStackTrace(new StackTraceElement[0]);
        return standIn;
    }

    @Override
    public void write(Throwable failure, Encoder out) {
        out.writeBytes(toBytes(failure));
    }

    @Override
    public Throwable read(Decoder in) {
        return fromBytes(in.readBytes(), classes);
    }
}
