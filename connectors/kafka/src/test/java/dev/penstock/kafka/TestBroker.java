package dev.penstock.kafka;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.penstock.servers.Jobs;
import dev.penstock.servers.LocalKafka;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.errors.TopicExistsException;

/** The one broker of this module's tests, and plain clients of it. */
final class TestBroker {
    static final LocalKafka KAFKA = start();
    static final PlainClients CLIENTS = new PlainClients(KAFKA.address());
    static final Map<String, Object> PROPS = props(Map.of());

    private static final Producer<byte[], byte[]> PRODUCER = producer(Map.of("metadata.max.age.ms", 200));

    private TestBroker() {}

    private static LocalKafka start() {
        Logger.getLogger("").setLevel(Level.OFF);
        try {
            return LocalKafka.start();
        } catch (IOException | InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    static Map<String, Object> props(Map<String, ?> more) {
        return CLIENTS.props(more);
    }

    static Producer<byte[], byte[]> producer(Map<String, ?> more) {
        return CLIENTS.producer(more);
    }

    /** A producer in an open transaction. */
    static Producer<byte[], byte[]> transaction(String id) {
        Producer<byte[], byte[]> producer = producer(Map.of("transactional.id", id));
        producer.initTransactions();
        producer.beginTransaction();
        return producer;
    }

    static String newTopic(int partitions) throws Exception {
        return KAFKA.newTopic(partitions, Map.of());
    }

    static void send(String topic, int partition, String... values) throws Exception {
        PlainClients.send(PRODUCER, topic, partition, values);
    }

    static void send(ProducerRecord<byte[], byte[]> record) throws Exception {
        PRODUCER.send(record).get();
    }

    static void send(Producer<byte[], byte[]> producer, String topic, int partition, String... values)
            throws Exception {
        PlainClients.send(producer, topic, partition, values);
    }

    static List<ConsumerRecord<byte[], byte[]>> records(String topic) {
        return CLIENTS.records(topic);
    }

    static List<String> values(String topic) {
        return CLIENTS.values(topic);
    }

    static void addPartitions(String topic, int total) throws Exception {
        KAFKA.admin()
                .createPartitions(Map.of(topic, NewPartitions.increaseTo(total)))
                .all()
                .get();
        KAFKA.awaitPartition(topic, total - 1);
    }

    /** Does what retention would. */
    static void deleteBefore(String topic, long offset) throws Exception {
        KAFKA.admin()
                .deleteRecords(Map.of(new TopicPartition(topic, 0), RecordsToDelete.beforeOffset(offset)))
                .all()
                .get();
    }

    static void recreate(String topic) throws Exception {
        Callable<Uuid> id = () -> KAFKA.admin()
                .describeTopics(List.of(topic))
                .allTopicNames()
                .get()
                .get(topic)
                .topicId();
        Uuid former = id.call();
        KAFKA.admin().deleteTopics(List.of(topic)).all().get();
        try {
            KAFKA.createTopic(topic, 1, Map.of());
        } catch (ExecutionException e) {
            assertThat(e).as("the shared producer was quicker").hasCauseInstanceOf(TopicExistsException.class);
        }
        Jobs.await(() -> catchThrowable(id::call) == null && !id.call().equals(former));
        KAFKA.awaitPartition(topic, 0);
    }
}
