package dev.penstock.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.penstock.io.WriteAheadTarget;
import java.io.IOException;
import java.io.Serializable;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.config.TopicConfig;
import org.apache.kafka.common.errors.TopicExistsException;
import org.jspecify.annotations.Nullable;

/**
 * The compacted topic whose partition 0 holds the markers, as text. The key {@code WRITER} has the number of that writer's
 * committed records, and {@code WRITER/NUMBER} the reason why a record was rejected.
 */
record MarkerTopic(String name) implements Serializable {
    private static final int MAX_REPLICAS = 3;

    /** The newest segment is never compacted, and each restore reads it. */
    private static final int SEGMENT_BYTES = 16 << 20;

    void createOrCheck(Brokers brokers) throws IOException, InterruptedException {
        if (brokers.find(name) == null) {
            create(brokers);
            return;
        }
        ConfigResource topic = new ConfigResource(ConfigResource.Type.TOPIC, name);
        Config config = brokers.await(
                requireNonNull(
                        brokers.admin.describeConfigs(List.of(topic)).values().get(topic)),
                "describe the configuration of topic " + name);
        String policy = config.get(TopicConfig.CLEANUP_POLICY_CONFIG).value();
        if (!TopicConfig.CLEANUP_POLICY_COMPACT.equals(policy)) {
            throw new IllegalStateException("The marker topic \"" + name + "\" has cleanup.policy=" + policy
                    + ", so its markers would expire. Set it to compact, or name another with markerTopic().");
        }
    }

    private void create(Brokers brokers) throws IOException, InterruptedException {
        int nodes = brokers.await(brokers.admin.describeCluster().nodes(), "list its brokers")
                .size();
        NewTopic topic = new NewTopic(name, 1, (short) Math.min(MAX_REPLICAS, nodes))
                .configs(Map.of(
                        TopicConfig.CLEANUP_POLICY_CONFIG,
                        TopicConfig.CLEANUP_POLICY_COMPACT,
                        TopicConfig.SEGMENT_BYTES_CONFIG,
                        Integer.toString(SEGMENT_BYTES)));
        try {
            brokers.await(brokers.admin.createTopics(List.of(topic)).all(), "create the marker topic " + name);
        } catch (IOException e) {
            if (!(e.getCause() instanceof TopicExistsException)) {
                throw e;
            }
        }
    }

    /** The records that set a marker, and delete those of the rejections that are settled. */
    List<ProducerRecord<byte[], byte[]>> records(String writer, WriteAheadTarget.Marker marker, Set<Long> settled) {
        List<ProducerRecord<byte[], byte[]>> records = new ArrayList<>();
        records.add(record(writer, Long.toString(marker.end())));
        if (marker.rejection() != null) {
            records.add(record(writer + '/' + marker.first(), marker.rejection()));
        }
        settled.forEach(number -> records.add(record(writer + '/' + number, null)));
        return records;
    }

    private ProducerRecord<byte[], byte[]> record(String key, @Nullable String value) {
        return new ProducerRecord<>(name, 0, key.getBytes(UTF_8), value == null ? null : value.getBytes(UTF_8));
    }

    /** Reads to the very end, and so waits for other jobs' open transactions: committed markers may lie behind them. */
    WriteAheadTarget.Progress read(Clients clients, String writer) throws IOException, InterruptedException {
        TopicPartition partition = new TopicPartition(name, 0);
        Map<String, String> values = new HashMap<>();
        try (Brokers brokers = new Brokers(clients, writer);
                Consumer<byte[], byte[]> consumer = clients.inspector(writer, IsolationLevel.READ_COMMITTED)) {
            long end = requireNonNull(
                    brokers.offsets(List.of(partition), OffsetSpec.latest(), IsolationLevel.READ_UNCOMMITTED)
                            .get(partition));
            consumer.assign(List.of(partition));
            consumer.seekToBeginning(List.of(partition));
            while (consumer.position(partition) < end) {
                ConsumerRecords<byte[], byte[]> records = consumer.poll(Duration.ofSeconds(1));
                for (ConsumerRecord<byte[], byte[]> record : records) {
                    String key = new String(record.key(), UTF_8);
                    if (key.startsWith(writer)) {
                        values.compute(
                                key, (k, old) -> record.value() == null ? null : new String(record.value(), UTF_8));
                    }
                }
                if (records.isEmpty()) {
                    brokers.describe(name); // A consumer would wait for ever on a cluster that is gone.
                }
            }
        }
        String end = values.remove(writer);
        Map<Long, String> rejections = new HashMap<>();
        values.forEach((key, reason) -> rejections.put(Long.valueOf(key.substring(writer.length() + 1)), reason));
        return new WriteAheadTarget.Progress(end == null ? 0 : Long.parseLong(end), rejections);
    }
}
