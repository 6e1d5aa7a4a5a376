package dev.penstock.kafka;

import dev.penstock.codec.StoredName;
import dev.penstock.io.Split;
import java.util.List;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.jspecify.annotations.Nullable;

/**
 * What is left to read of a partition: from {@code offset} to before {@code end}. Stored in checkpoints.
 *
 * @param topicId tells the topic from an earlier or later one of the same name
 * @param landmark the last record that was read, or else where reading started; null if that is not known
 */
@StoredName("kafka.PartitionPosition")
record PartitionPosition(
        String topic,
        String topicId,
        int partition,
        long offset,
        long end,
        @Nullable Landmark landmark) {
    static final long ENDLESS = Long.MAX_VALUE;

    /** What brokers before 2.8 call every topic. */
    private static final String NO_ID = Uuid.ZERO_UUID.toString();

    /** The partitions of a topic, from their creation and without an end. */
    static List<PartitionPosition> of(TopicDescription topic) {
        String id = topic.topicId().toString();
        return topic.partitions().stream()
                .map(info -> new PartitionPosition(topic.name(), id, info.partition(), 0, ENDLESS, null))
                .toList();
    }

    /** Whether the topic that now has this name is another. A topic gets its first id when its brokers are upgraded. */
    boolean isReplacedBy(TopicDescription current) {
        return topicId.equals(NO_ID)
                ? partition >= current.partitions().size()
                : !topicId.equals(current.topicId().toString());
    }

    PartitionPosition in(TopicDescription current) {
        return new PartitionPosition(topic, current.topicId().toString(), partition, offset, end, landmark);
    }

    PartitionPosition at(long from, @Nullable Landmark reached) {
        return new PartitionPosition(topic, topicId, partition, from, end, reached);
    }

    PartitionPosition until(long to) {
        return new PartitionPosition(topic, topicId, partition, offset, to, landmark);
    }

    boolean isBounded() {
        return end != ENDLESS;
    }

    TopicPartition topicPartition() {
        return new TopicPartition(topic, partition);
    }

    Split toSplit() {
        return new Split(topic + '-' + partition, this);
    }
}
