package dev.penstock.cluster.wire;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectStreamClass;

/** Reads serialized objects whose classes are a job's. */
class JobObjects extends ObjectInputStream {
    private final ClassLoader classes;

    JobObjects(byte[] bytes, ClassLoader classes) throws IOException {
        super(new ByteArrayInputStream(bytes));
        this.classes = classes;
    }

    @Override
    protected final Class<?> resolveClass(ObjectStreamClass description) throws IOException, ClassNotFoundException {
        try {
            return Class.forName(description.getName(), false, classes);
        } catch (ClassNotFoundException e) {
            return super.resolveClass(description); // It knows the primitive types.
        }
    }
}
