package dev.penstock.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** Kafka's own clients of a cluster, through which tests see what a job did. */
record PlainClients(String address) {
    Map<String, Object> props(Map<String, ?> more) {
        Map<String, Object> all = new HashMap<>(Map.of("bootstrap.servers", address));
        all.putAll(more);
        return all;
    }

    Producer<byte[], byte[]> producer(Map<String, ?> more) {
        return new KafkaProducer<>(props(more), new ByteArraySerializer(), new ByteArraySerializer());
    }

    /** Sends records with a producer of their own. */
    void send(String topic, int partition, List<String> values) throws Exception {
        try (Producer<byte[], byte[]> producer = producer(Map.of())) {
            send(producer, topic, partition, values.toArray(String[]::new));
        }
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

    static byte[] utf8(String text) {
        return text.getBytes(UTF_8);
    }

    static List<String> numbers(int from, int to) {
        return IntStream.range(from, to).mapToObj(Integer::toString).toList();
    }

    /** What a consumer of committed records sees of a topic now. */
    List<ConsumerRecord<byte[], byte[]>> records(String topic) {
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

    List<String> values(String topic) {
        return records(topic).stream()
                .map(record -> new String(record.value(), UTF_8))
                .toList();
    }
}
