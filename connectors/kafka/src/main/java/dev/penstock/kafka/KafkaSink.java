package dev.penstock.kafka;

import static java.util.Objects.requireNonNull;

import dev.penstock.function.Fn;
import dev.penstock.io.ConnectorContext;
import dev.penstock.io.Guarantee;
import dev.penstock.io.Sink;
import dev.penstock.io.SinkWriter;
import dev.penstock.io.ValueFormat;
import dev.penstock.io.WriteAheadWriter;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import org.apache.kafka.clients.admin.ListTransactionsOptions;
import org.apache.kafka.clients.admin.TransactionListing;
import org.apache.kafka.clients.admin.TransactionState;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.errors.UnsupportedVersionException;
import org.jspecify.annotations.Nullable;

/**
 * Writes records exactly once, as consumers with {@code isolation.level=read_committed} see them; see {@link Kafka#sink}. Each
 * option returns a new sink.
 */
public final class KafkaSink<T> implements Sink<T> {
    private final Clients clients;
    private final @Nullable String topic;
    private final Fn<? super T, ProducerRecord<byte[], byte[]>> toRecord;
    private final MarkerTopic markers;

    KafkaSink(Clients clients, @Nullable String topic, Fn<? super T, ProducerRecord<byte[], byte[]>> toRecord) {
        this(clients, topic, toRecord, new MarkerTopic("penstock-commits"));
    }

    private KafkaSink(
            Clients clients,
            @Nullable String topic,
            Fn<? super T, ProducerRecord<byte[], byte[]>> toRecord,
            MarkerTopic markers) {
        this.clients = clients;
        this.topic = topic;
        this.toRecord = toRecord;
        this.markers = markers;
    }

    /** Gives each record a key of UTF-8 text, or none where the function returns null. */
    public KafkaSink<T> key(Fn<? super T, @Nullable String> key) {
        return key(key, Kafka.text());
    }

    /** Gives each record a key in a format, or none where the function returns null. */
    public <K> KafkaSink<T> key(Fn<? super T, ? extends @Nullable K> key, ValueFormat<K> format) {
        Fn<? super T, ProducerRecord<byte[], byte[]>> unkeyed = toRecord;
        Fn<T, ProducerRecord<byte[], byte[]>> keyed = item -> {
            ProducerRecord<byte[], byte[]> record = unkeyed.apply(item);
            K value = key.apply(item);
            byte[] bytes = value == null ? null : format.write(value);
            return new ProducerRecord<>(
                    record.topic(), record.partition(), record.timestamp(), bytes, record.value(), record.headers());
        };
        return new KafkaSink<>(clients, topic, keyed, markers);
    }

    /** Names the compacted topic that records what was committed, by default {@code penstock-commits}. */
    public KafkaSink<T> markerTopic(String name) {
        return new KafkaSink<>(clients, topic, toRecord, new MarkerTopic(requireNonNull(name, "name")));
    }

    @Override
    public String name() {
        return "kafkaSink";
    }

    @Override
    public Guarantee guarantee() {
        return Guarantee.EXACTLY_ONCE;
    }

    @Override
    public void check(ConnectorContext context) throws IOException, InterruptedException {
        try (Brokers brokers = new Brokers(clients, context.stageName())) {
            if (topic != null) {
                brokers.describe(topic);
            }
            markers.createOrCheck(brokers);
            if (context.execution() > 1) {
                abortTransactions(brokers, transactionalIdPrefix() + WriteAheadWriter.idPrefix(context));
            }
        }
    }

    /** A transaction that a crash left open would hide all later markers and records until it timed out. */
    private static void abortTransactions(Brokers brokers, String prefix) throws IOException, InterruptedException {
        List<String> ids = openTransactions(brokers).stream()
                .map(TransactionListing::transactionalId)
                .filter(id -> id.startsWith(prefix))
                .toList();
        if (!ids.isEmpty()) {
            brokers.await(brokers.admin.fenceProducers(ids).all(), "fence former writers");
        }
    }

    /** Brokers before 3.0 cannot list them. There each one ends when its writer's output is restored, or times out. */
    private static Collection<TransactionListing> openTransactions(Brokers brokers)
            throws IOException, InterruptedException {
        ListTransactionsOptions open = new ListTransactionsOptions().filterStates(List.of(TransactionState.ONGOING));
        try {
            return brokers.await(brokers.admin.listTransactions(open).all(), "list transactions");
        } catch (IOException e) {
            if (e.getCause() instanceof UnsupportedVersionException) {
                return List.of();
            }
            throw e;
        }
    }

    private String transactionalIdPrefix() {
        return Objects.requireNonNullElse(clients.get("transactional.id"), "penstock") + '-';
    }

    @Override
    public SinkWriter<T> open(ConnectorContext context) throws IOException, InterruptedException {
        String role = context.stageName() + '-' + context.index();
        try (Brokers brokers = new Brokers(clients, role)) {
            Destination destination =
                    new Destination(brokers.clusterId(), topic, markers.name(), transactionalIdPrefix());
            return new WriteAheadWriter<>(new KafkaTarget<T>(clients, toRecord, destination, role), context);
        }
    }
}
