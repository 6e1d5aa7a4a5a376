package dev.penstock.kafka;

import dev.penstock.io.RejectedException;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.errors.InvalidTopicException;
import org.jspecify.annotations.Nullable;

/**
 * Refuses records for a topic or partition that does not exist. A producer would have the brokers create such a topic, and
 * would wait in vain for such a partition. It asks once for each topic that exists. One task uses it.
 */
final class KnownTopics {
    private final Clients clients;
    private final String role;
    private final Map<String, Integer> partitionCounts = new HashMap<>();

    KnownTopics(Clients clients, String role) {
        this.clients = clients;
        this.role = role;
    }

    void check(ProducerRecord<?, ?> record) throws RejectedException, IOException, InterruptedException {
        check(record.topic(), record.partition() == null ? 0 : record.partition());
    }

    void check(String topic, int partition) throws RejectedException, IOException, InterruptedException {
        if (partition < partitionCounts.getOrDefault(topic, 0)) {
            return;
        }
        TopicDescription description = find(topic);
        if (description == null && !clients.mayCreateTopics()) {
            throw new RejectedException(clients.lacks(topic), null);
        }
        int count = description == null
                ? Integer.MAX_VALUE
                : description.partitions().size();
        partitionCounts.put(topic, count);
        if (partition >= count) {
            throw new RejectedException(
                    "Topic \"" + topic + "\" has no partition " + partition + "; its last is " + (count - 1) + ".",
                    null);
        }
    }

    private @Nullable TopicDescription find(String topic) throws RejectedException, IOException, InterruptedException {
        try (Brokers brokers = new Brokers(clients, role + "-topics")) {
            return brokers.find(topic);
        } catch (IOException e) {
            if (e.getCause() instanceof InvalidTopicException) {
                throw new RejectedException("\"" + topic + "\" is not a valid name for a topic.", e.getCause());
            }
            throw e;
        }
    }

    /** Lets all further records of a topic pass. */
    void trust(String topic) {
        partitionCounts.put(topic, Integer.MAX_VALUE);
    }
}
