package dev.penstock.cluster.wire;

import dev.penstock.codec.CodecException;
import dev.penstock.codec.Codecs;
import dev.penstock.codec.Decoder;
import dev.penstock.codec.Encoder;
import dev.penstock.codec.Schema;
import dev.penstock.job.JobConfig;
import dev.penstock.plan.Node;
import dev.penstock.plan.Plan;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.NotSerializableException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.lang.invoke.SerializedLambda;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;

/**
 * A job as its submitter built it. It travels by Java serialization, as lambdas must. An object in it that is not
 * {@link Serializable} travels as an item would, so a function may capture plain records and classes.
 */
public record JobCode(Plan plan, JobConfig config) {
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Encoded(byte[] bytes) implements Serializable {}

    /**
     * The schema of the encoded objects, and the serialized job.
     *
     * @throws IllegalArgumentException if something in the job cannot travel; the message names it
     */
    public byte[] toBytes() {
        Schema schema = Encoding.INTERNAL.codecs().newSchema();
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        String part = "The job's configuration";
        try (Packer out = new Packer(bytes, schema)) {
            out.writeObject(config);
            out.writeInt(plan.nodes().size());
            for (Node node : plan.nodes()) {
                part = "Stage \""
                        + Objects.requireNonNullElse(node.name(), node.step().kind()) + "\"";
                out.writeObject(node);
            }
        } catch (IOException e) {
            throw new IllegalArgumentException(part + " cannot be sent to the cluster: " + e.getMessage(), e);
        }
        Encoder whole = schema.newEncoder();
        whole.writeBytes(schema.toBytes());
        whole.writeBytes(bytes.toByteArray());
        return whole.toBytes();
    }

    /**
     * Reads a job with its own classes.
     *
     * @throws IllegalArgumentException if a class is missing, or is not the one that the submitter had
     */
    public static JobCode fromBytes(byte[] bytes, ClassLoader classes) {
        Codecs codecs = new Encoding(classes, new JobConfig()).codecs();
        Decoder whole = codecs.newSchema().newDecoder(bytes, 0, bytes.length);
        Schema schema = codecs.readSchema(whole.readBytes());
        try (ObjectInputStream in = new Unpacker(whole.readBytes(), classes, schema)) {
            JobConfig config = (JobConfig) in.readObject();
            List<Node> nodes = new ArrayList<>();
            for (int count = in.readInt(); count > 0; count--) {
                nodes.add((Node) in.readObject());
            }
            return new JobCode(new Plan(nodes), config);
        } catch (ClassNotFoundException | NoClassDefFoundError e) {
            if (String.valueOf(e.getMessage()).startsWith(Plan.class.getPackageName())) {
                throw new IllegalArgumentException(
                        "The job was submitted by another build of Penstock. Submit it again, and it goes on from its checkpoint.",
                        e);
            }
            throw new IllegalArgumentException(
                    "The members lack the class "
                            + String.valueOf(e.getMessage()).replace('/', '.')
                            + ". Put it on the submitter's class path, or ship it with JobConfig.addJar.",
                    e);
        } catch (UnsupportedClassVersionError e) {
            throw new IllegalArgumentException(
                    "The members run Java " + Runtime.version().feature()
                            + ", which is too old for the job. Compile it with --release "
                            + Runtime.version().feature() + ". " + e.getMessage(),
                    e);
        } catch (IOException | RuntimeException | LinkageError e) {
            throw new IllegalArgumentException(
                    "The members cannot read the job: " + e + ". If one of its classes is also on their"
                            + " own class path, that version counts: restart them with the submitter's.",
                    e);
        }
    }

    /**
     * A deep copy of a function, made as if it were sent to a cluster.
     *
     * @throws NotSerializableException if something in it cannot travel; the message names it
     */
    @SuppressWarnings("unchecked")
    public static <F extends Serializable> F copyOf(F function, ClassLoader classes)
            throws IOException, ClassNotFoundException {
        Schema schema = new Encoding(classes, new JobConfig()).codecs().newSchema();
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (Packer out = new Packer(bytes, schema)) {
            out.writeObject(function);
        }
        try (ObjectInputStream in = new Unpacker(bytes.toByteArray(), classes, schema)) {
            return (F) in.readObject();
        }
    }

    private static final class Packer extends ObjectOutputStream {
        private final Encoder encoder;

        /** For each object that a lambda captures, that lambda. */
        private final IdentityHashMap<Object, SerializedLambda> captors = new IdentityHashMap<>();

        Packer(OutputStream out, Schema schema) throws IOException {
            super(out);
            this.encoder = schema.newEncoder();
            enableReplaceObject(true);
        }

        @Override
        protected Object replaceObject(Object object) throws NotSerializableException {
            if (object instanceof SerializedLambda lambda) {
                for (int i = 0; i < lambda.getCapturedArgCount(); i++) {
                    captors.put(lambda.getCapturedArg(i), lambda);
                }
            }
            if (object instanceof Serializable) {
                return object;
            }
            try {
                encoder.reset();
                encoder.writeObject(object);
                return new Encoded(encoder.toBytes());
            } catch (CodecException e) {
                throw new NotSerializableException(describe(object));
            }
        }

        private String describe(Object object) {
            SerializedLambda captor = captors.get(object);
            String holder = captor == null
                    ? "it holds"
                    : "a lambda in " + captor.getCapturingClass().replace('/', '.') + " captures";
            if (object.getClass().isHidden()) {
                return holder + " a lambda that is not serializable, from "
                        + object.getClass().getNestHost().getName()
                        + ". Declare it as one of the interfaces in dev.penstock.function, or build a comparator with Comparators.";
            }
            return holder + " a " + object.getClass().getName()
                    + ", which is not serializable. Capture only the values that the"
                    + " function needs, or create the object on the members, as mapUsingService does.";
        }
    }

    private static final class Unpacker extends JobObjects {
        private final Schema schema;

        Unpacker(byte[] bytes, ClassLoader classes, Schema schema) throws IOException {
            super(bytes, classes);
            this.schema = schema;
            enableResolveObject(true);
        }

        @Override
        protected Object resolveObject(Object object) {
            return object instanceof Encoded encoded
                    ? schema.newDecoder(encoded.bytes, 0, encoded.bytes.length).read(Object.class)
                    : object;
        }
    }
}
