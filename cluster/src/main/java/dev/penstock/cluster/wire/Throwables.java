package dev.penstock.cluster.wire;

import dev.penstock.codec.Codec;
import dev.penstock.codec.Decoder;
import dev.penstock.codec.Encoder;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** Carries exceptions by Java serialization. A report of a failure must arrive, so what cannot travel is left out. */
public final class Throwables implements Codec<Throwable> {
    private final transient ClassLoader classes;

    Throwables(ClassLoader classes) {
        this.classes = classes;
    }

    /** The exception's text, then the exception with null in any field that is not serializable. */
    public static byte[] toBytes(Throwable failure) {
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
            out.writeObject(failure.toString());
            out.writeObject(failure);
        } catch (IOException | RuntimeException e) {
            // The text is written, and the reader falls back on it.
        }
        return bytes.toByteArray();
    }

    /** The exception, or a plain one with its text if a class of it is not at hand. */
    public static Throwable fromBytes(byte[] bytes, ClassLoader classes) {
        String text = "An exception that cannot be read";
        try (ObjectInputStream in = new JobObjects(bytes, classes)) {
            text = (String) in.readObject();
            return (Throwable) in.readObject();
        } catch (IOException | ClassNotFoundException | RuntimeException | LinkageError e) {
            return new RuntimeException(text);
        }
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
