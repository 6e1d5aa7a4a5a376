package dev.penstock.kafka;

import dev.penstock.io.Split;
import java.util.List;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.TopicPartition;

/**
 * What is left to read of a partition: from {@code offset} to before {@code end}. Stored in checkpoints.
 *
 * @param topicId tells the topic from an earlier or later one of the same name
 */
record PartitionPosition(String topic, String topicId, int partition, long offset, long end) {
    static final long ENDLESS = Long.MAX_VALUE;

    /** The partitions of a topic, from their creation and without an end. */
    static List<PartitionPosition> of(TopicDescription topic) {
        return topic.partitions().stream()
                .map(info ->
                        new PartitionPosition(topic.name(), topic.topicId().toString(), info.partition(), 0, ENDLESS))
                .toList();
    }

    PartitionPosition range(long from, long to) {
        return new PartitionPosition(topic, topicId, partition, from, to);
    }

    TopicPartition topicPartition() {
        return new TopicPartition(topic, partition);
    }

    Split toSplit() {
        return new Split(topic + '-' + partition, this);
    }
}
