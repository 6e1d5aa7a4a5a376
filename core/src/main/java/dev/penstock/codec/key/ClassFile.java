package dev.penstock.codec.key;

import static java.util.Objects.requireNonNull;

import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The constants and method bodies of a compiled class, laid out as in chapter 4 of the JVM specification. */
final class ClassFile {
    /** A field or method that an instruction refers to. */
    record Member(String owner, String name, String descriptor) {}

    private final Object[] constants;
    private final Map<String, byte[]> bodies = new HashMap<>();

    /** Returns null if the class's loader does not offer its bytes. */
    static @Nullable ClassFile of(Class<?> type) throws IOException {
        try (InputStream bytes = type.getResourceAsStream('/' + type.getName().replace('.', '/') + ".class")) {
            return bytes == null
                    ? null
                    : new ClassFile(new DataInputStream(new ByteArrayInputStream(bytes.readAllBytes())));
        }
    }

    private ClassFile(DataInputStream in) throws IOException {
        in.skipNBytes(8); // magic number and version
        constants = new Object[in.readUnsignedShort()];
        for (int i = 1; i < constants.length; i++) {
            switch (in.readUnsignedByte()) {
                case 1 -> constants[i] = in.readUTF();
                case 7 -> constants[i] = new int[] {in.readUnsignedShort()}; // class
                case 9, 10, 11, 12 -> constants[i] = new int[] {in.readUnsignedShort(), in.readUnsignedShort()};
                case 8, 16, 19, 20 -> in.skipNBytes(2);
                case 15 -> in.skipNBytes(3);
                case 3, 4, 17, 18 -> in.skipNBytes(4);
                case 5, 6 -> { // a long or double takes two places
                    in.skipNBytes(8);
                    i++;
                }
                default -> throw new IOException("Unknown kind of constant");
            }
        }
        in.skipNBytes(6); // flags, class and superclass
        in.skipNBytes(2L * in.readUnsignedShort()); // interfaces
        readMembers(in); // fields
        readMembers(in); // methods
    }

    private void readMembers(DataInputStream in) throws IOException {
        for (int members = in.readUnsignedShort(); members > 0; members--) {
            in.skipNBytes(2); // flags
            String signature = text(in.readUnsignedShort()) + text(in.readUnsignedShort());
            for (int attributes = in.readUnsignedShort(); attributes > 0; attributes--) {
                String name = text(in.readUnsignedShort());
                byte[] content = in.readNBytes(in.readInt());
                if (name.equals("Code")) {
                    bodies.put(
                            signature,
                            Arrays.copyOfRange(
                                    content, 8, 8 + ByteBuffer.wrap(content).getInt(4)));
                }
            }
        }
    }

    /** The instructions of a method that this class declares and implements. */
    byte @Nullable [] body(String name, String descriptor) {
        return bodies.get(name + descriptor);
    }

    /** The name of the class in a constant, or null if it holds something else. */
    @Nullable
    String className(int index) {
        return constants[index] instanceof int[] parts ? text(parts[0]).replace('/', '.') : null;
    }

    Member member(int index) {
        int[] parts = (int[]) constants[index];
        int[] signature = (int[]) constants[parts[1]];
        return new Member(requireNonNull(className(parts[0])), text(signature[0]), text(signature[1]));
    }

    private String text(int index) {
        return (String) constants[index];
    }
}
