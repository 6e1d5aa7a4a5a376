package dev.penstock.kafka;

import static java.util.Objects.requireNonNull;

import dev.penstock.codec.Decoder;
import dev.penstock.codec.Encoder;
import dev.penstock.function.Fn;
import dev.penstock.io.RejectedException;
import dev.penstock.io.WriteAheadTarget;
import java.io.IOException;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.header.Header;
import org.jspecify.annotations.Nullable;

/** How a sink's records are stored until their commit, and who then writes them. One task uses it. */
final class KafkaTarget<T> implements WriteAheadTarget<T, ProducerRecord<byte[], byte[]>> {
    private static final int NONE = -1;

    private final Clients clients;
    private final Fn<? super T, ProducerRecord<byte[], byte[]>> mapper;
    private final Destination destination;
    private final String role;
    private final KnownTopics topics;

    KafkaTarget(
            Clients clients,
            Fn<? super T, ProducerRecord<byte[], byte[]>> mapper,
            Destination destination,
            String role) {
        this.clients = clients;
        this.mapper = mapper;
        this.destination = destination;
        this.role = role;
        this.topics = new KnownTopics(clients, role);
    }

    @Override
    public ProducerRecord<byte[], byte[]> toRecord(T item) throws Exception {
        ProducerRecord<byte[], byte[]> record =
                requireNonNull(mapper.apply(item), "The sink's function returned null, not a record");
        if (destination.topic() == null) {
            checkEarly(record);
        }
        return record;
    }

    /** Keeps a mistyped topic out of the checkpoint, so that correcting the code is all it takes. */
    private void checkEarly(ProducerRecord<byte[], byte[]> record) throws RejectedException, InterruptedException {
        try {
            topics.check(record);
        } catch (IOException e) {
            // An outage does not make the record bad. The session checks it again, and fails if the outage lasts.
            topics.trust(record.topic());
        }
    }

    @Override
    public void encode(
            ProducerRecord<byte[], byte[]> record, @Nullable ProducerRecord<byte[], byte[]> previous, Encoder out) {
        boolean sameTopic = previous != null && previous.topic().equals(record.topic());
        out.writeBoolean(sameTopic);
        if (!sameTopic) {
            out.writeString(record.topic());
        }
        out.writeVarLong(record.partition() == null ? NONE : record.partition());
        out.writeVarLong(record.timestamp() == null ? NONE : record.timestamp());
        writeOptional(record.key(), out);
        writeOptional(record.value(), out);
        for (Header header : record.headers().toArray()) {
            out.writeBoolean(true);
            out.writeString(header.key());
            writeOptional(header.value(), out);
        }
        out.writeBoolean(false);
    }

    private static void writeOptional(byte @Nullable [] bytes, Encoder out) {
        out.writeBoolean(bytes != null);
        if (bytes != null) {
            out.writeBytes(bytes);
        }
    }

    @Override
    public ProducerRecord<byte[], byte[]> decode(Decoder in, @Nullable ProducerRecord<byte[], byte[]> previous) {
        String topic = in.readBoolean() ? requireNonNull(previous).topic() : in.readString();
        int partition = (int) in.readVarLong();
        long timestamp = in.readVarLong();
        ProducerRecord<byte[], byte[]> record = new ProducerRecord<>(
                topic,
                partition == NONE ? null : partition,
                timestamp == NONE ? null : timestamp,
                readOptional(in),
                readOptional(in));
        while (in.readBoolean()) {
            record.headers().add(in.readString(), readOptional(in));
        }
        return record;
    }

    private static byte @Nullable [] readOptional(Decoder in) {
        return in.readBoolean() ? in.readBytes() : null;
    }

    @Override
    public Object describe(ProducerRecord<byte[], byte[]> record) {
        return new RawRecord(record.topic(), record.key(), record.value());
    }

    /** The producer stands still while a transaction commits, and the brokers do much for each. */
    @Override
    public int maxTransactionBytes() {
        return 256 << 20;
    }

    @Override
    public Object destination() {
        return destination;
    }

    /** Each record holds its topic and its bytes, so only the markers and the cluster need to be found again. */
    @Override
    public KafkaTarget<T> restoredFor(@Nullable Object stored) {
        return new KafkaTarget<>(
                clients, mapper, stored == null ? destination.withAnyTopic() : (Destination) stored, role);
    }

    @Override
    public void checkServer() throws RejectedException, IOException, InterruptedException {
        try (Brokers brokers = new Brokers(clients, role)) {
            String clusterId = brokers.clusterId();
            if (destination.clusterId() != null && !destination.clusterId().equals(clusterId)) {
                throw new RejectedException(
                        "They are for the cluster with the id " + destination.clusterId() + ", but " + clients
                                + " has the id " + clusterId + ".",
                        null);
            }
            if (brokers.find(destination.markerTopic()) == null) {
                throw new RejectedException("Their marker topic \"" + destination.markerTopic() + "\" is gone.", null);
            }
        }
    }

    @Override
    public Session<ProducerRecord<byte[], byte[]>> connect(String writer) {
        return new ProducerSession(clients, destination, writer);
    }
}
