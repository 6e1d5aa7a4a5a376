package dev.penstock.kafka;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.LogTruncationException;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.TopicPartition;

/**
 * Finds out whether logs are still those that were read, by reading each again from its {@link Landmark} to its position.
 * Leader epochs show a log that was cut back, and where. The landmark's record also shows one whose epochs were reused, as
 * after a backup was put back.
 */
final class LogProbe {
    private static final Duration POLL_WAIT = Duration.ofMillis(200);
    private static final long UNKNOWN = -1;

    /** Where to read on, and whether that is because records were taken out of the log. */
    record Finding(long offset, boolean isCut) {}

    private final Map<TopicPartition, LogRange> logs;
    private final Map<TopicPartition, PartitionPosition> undecided = new HashMap<>();
    private final Map<TopicPartition, Finding> findings = new HashMap<>();

    /** Leaves out the positions that have no landmark, or whose landmark retention has passed. */
    LogProbe(Collection<PartitionPosition> positions, Map<TopicPartition, LogRange> logs) {
        this.logs = logs;
        for (PartitionPosition position : positions) {
            Landmark landmark = position.landmark();
            if (landmark != null && landmark.offset() >= logOf(position).first()) {
                undecided.put(position.topicPartition(), position);
            }
        }
    }

    Map<TopicPartition, Finding> run(Subscription subscription, String role, Brokers brokers)
            throws IOException, InterruptedException {
        List.copyOf(undecided.values()).stream()
                .filter(position -> epochsSince(position) < 0)
                .forEach(position -> cut(position.topicPartition(), UNKNOWN));
        if (undecided.isEmpty()) {
            return findings;
        }
        try (Consumer<byte[], byte[]> consumer = subscription.clients().inspector(role, subscription.isolation())) {
            consumer.assign(undecided.keySet());
            // Until a consumer knows a partition's leader, it takes a position on trust.
            consumer.endOffsets(undecided.keySet());
            undecided.forEach((partition, position) -> {
                Landmark landmark = requireNonNull(position.landmark());
                consumer.seek(partition, landmark.checked(landmark.offset()));
            });
            while (!undecided.isEmpty()) {
                try {
                    readSome(consumer, brokers);
                } catch (OffsetOutOfRangeException e) {
                    e.partitions().forEach(partition -> cut(partition, firstNewOffset(partition, e)));
                }
                consumer.assign(undecided.keySet());
            }
        }
        return findings;
    }

    private void readSome(Consumer<byte[], byte[]> consumer, Brokers brokers) throws IOException, InterruptedException {
        for (PartitionPosition position : List.copyOf(undecided.values())) {
            long offset = consumer.position(position.topicPartition());
            if (offset >= position.offset() && logOf(position).end() >= position.offset()) {
                decide(position.topicPartition(), new Finding(position.offset(), false));
            } else if (offset >= logOf(position).end()) {
                cut(position.topicPartition(), logOf(position).end());
            }
        }
        if (!undecided.isEmpty()) {
            ConsumerRecords<byte[], byte[]> records = consumer.poll(POLL_WAIT);
            records.forEach(this::examine);
            if (records.isEmpty()) {
                brokers.logs(undecided.keySet()); // A consumer would wait for ever on a leader that is gone.
            }
        }
    }

    private void examine(ConsumerRecord<byte[], byte[]> record) {
        TopicPartition partition = new TopicPartition(record.topic(), record.partition());
        PartitionPosition position = undecided.get(partition);
        if (position == null || record.offset() >= position.offset()) {
            return;
        }
        Landmark landmark = requireNonNull(position.landmark());
        Long timestamp = landmark.timestamp();
        Integer epoch = landmark.leaderEpoch();
        if (timestamp == null || record.offset() > landmark.offset()) {
            // The job passed only markers and aborted records here, so it has not read this one.
            decide(partition, new Finding(record.offset(), false));
        } else if (epoch != null && record.leaderEpoch().orElse(epoch) > epoch) {
            cut(partition, record.offset());
        } else if (record.timestamp() != timestamp) {
            cut(partition, UNKNOWN);
        }
    }

    private static long firstNewOffset(TopicPartition partition, OffsetOutOfRangeException failure) {
        OffsetAndMetadata firstNew = failure instanceof LogTruncationException truncation
                ? truncation.divergentOffsets().get(partition)
                : null;
        return firstNew == null ? UNKNOWN : firstNew.offset();
    }

    /** Only a new leader cuts a log back. If the epoch has not grown, this is another log, and all of it may be new. */
    private void cut(TopicPartition partition, long firstNewOffset) {
        PartitionPosition position = undecided.get(partition);
        if (position != null) {
            long first = logOf(position).first();
            decide(partition, new Finding(epochsSince(position) > 0 ? Math.max(first, firstNewOffset) : first, true));
        }
    }

    /** By how much the leader epoch has grown since the landmark; 0 if that is not known. */
    private int epochsSince(PartitionPosition position) {
        Integer then = requireNonNull(position.landmark()).leaderEpoch();
        Integer now = logOf(position).leaderEpoch();
        return then == null || now == null ? 0 : now - then;
    }

    private void decide(TopicPartition partition, Finding finding) {
        if (undecided.remove(partition) != null) {
            findings.put(partition, finding);
        }
    }

    private LogRange logOf(PartitionPosition position) {
        return requireNonNull(logs.get(position.topicPartition()));
    }
}
