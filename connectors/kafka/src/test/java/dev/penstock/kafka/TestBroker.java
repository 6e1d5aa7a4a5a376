package dev.penstock.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.penstock.servers.Jobs;
import dev.penstock.servers.LocalKafka;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.errors.TopicExistsException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** The one broker of this module's tests, and plain clients of it. */
final class TestBroker {
    static final LocalKafka KAFKA = start();
    static final Map<String, Object> PROPS = Map.of("bootstrap.servers", KAFKA.address());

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
        Map<String, Object> all = new HashMap<>(PROPS);
        all.putAll(more);
        return all;
    }

    static Producer<byte[], byte[]> producer(Map<String, ?> more) {
        return new KafkaProducer<>(props(more), new ByteArraySerializer(), new ByteArraySerializer());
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
        send(PRODUCER, topic, partition, values);
    }

    /** Sends records whose keys are their values. */
    static void send(Producer<byte[], byte[]> producer, String topic, int partition, String... values)
            throws Exception {
        List<Future<RecordMetadata>> sent = new ArrayList<>();
        for (String value : values) {
            sent.add(producer.send(new ProducerRecord<>(topic, partition, utf8(value), utf8(value))));
        }
        for (Future<RecordMetadata> reply : sent) {
            reply.get();
        }
    }

    static void send(ProducerRecord<byte[], byte[]> record) throws Exception {
        PRODUCER.send(record).get();
    }

    static byte[] utf8(String text) {
        return text.getBytes(UTF_8);
    }

    static List<String> numbers(int from, int to) {
        return IntStream.range(from, to).mapToObj(Integer::toString).toList();
    }

    /** What a consumer of committed records sees of a topic now. */
    static List<ConsumerRecord<byte[], byte[]>> records(String topic) {
        Map<String, Object> config = props(Map.of("isolation.level", "read_committed", "fetch.max.wait.ms", 5));
        try (Consumer<byte[], byte[]> consumer =
                new KafkaConsumer<>(config, new ByteArrayDeserializer(), new ByteArrayDeserializer())) {
            List<TopicPartition> partitions = consumer.partitionsFor(topic).stream()
                    .map(info -> new TopicPartition(topic, info.partition()))
                    .toList();
            consumer.assign(partitions);
            consumer.seekToBeginning(partitions);
            Map<TopicPartition, Long> ends = consumer.endOffsets(partitions);
            List<ConsumerRecord<byte[], byte[]>> records = new ArrayList<>();
            while (partitions.stream().anyMatch(partition -> consumer.position(partition) < ends.get(partition))) {
                consumer.poll(Duration.ofMillis(100)).forEach(records::add);
            }
            return records;
        }
    }

    static List<String> values(String topic) {
        return records(topic).stream()
                .map(record -> new String(record.value(), UTF_8))
                .toList();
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
