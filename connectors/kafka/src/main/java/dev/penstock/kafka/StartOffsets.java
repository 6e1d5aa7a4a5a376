package dev.penstock.kafka;

import static java.util.Objects.requireNonNull;
import static org.apache.kafka.common.IsolationLevel.READ_UNCOMMITTED;

import java.io.IOException;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;

/** Finds where a new job starts in each partition. */
final class StartOffsets {
    private final Subscription subscription;
    private final OffsetReset reset;
    private final Brokers brokers;
    private final InstantSource clock;

    StartOffsets(Subscription subscription, Brokers brokers, InstantSource clock) {
        this.subscription = subscription;
        this.reset = subscription.reset();
        this.brokers = brokers;
        this.clock = clock;
    }

    Map<TopicPartition, Long> find(List<TopicPartition> partitions, Subscription.Start start)
            throws IOException, InterruptedException {
        return switch (start) {
            case RESET -> ofReset(partitions);
            case EARLIEST -> brokers.offsets(partitions, OffsetSpec.earliest(), READ_UNCOMMITTED);
            case LATEST -> brokers.offsets(partitions, OffsetSpec.latest(), subscription.isolation());
            case TIME -> ofTime(partitions, subscription.startMillis());
            case GROUP -> ofGroup(partitions, requireNonNull(subscription.group()));
        };
    }

    private Map<TopicPartition, Long> ofReset(List<TopicPartition> partitions)
            throws IOException, InterruptedException {
        return switch (reset.kind()) {
            case UNSET, NONE, EARLIEST -> find(partitions, Subscription.Start.EARLIEST);
            case LATEST -> find(partitions, Subscription.Start.LATEST);
            case BY_DURATION ->
                ofTime(partitions, Math.max(0, clock.millis() - reset.age().toMillis()));
        };
    }

    /** Looks past open transactions, or one would move the start back to its own first record. */
    private Map<TopicPartition, Long> ofTime(List<TopicPartition> partitions, long millis)
            throws IOException, InterruptedException {
        Map<TopicPartition, Long> offsets = brokers.offsets(partitions, OffsetSpec.latest(), READ_UNCOMMITTED);
        brokers.offsets(partitions, OffsetSpec.forTimestamp(millis), READ_UNCOMMITTED)
                .forEach((partition, offset) -> {
                    if (offset >= 0) {
                        offsets.put(partition, offset);
                    }
                });
        return offsets;
    }

    private Map<TopicPartition, Long> ofGroup(List<TopicPartition> partitions, String group)
            throws IOException, InterruptedException {
        Map<TopicPartition, OffsetAndMetadata> committed = brokers.await(
                brokers.admin.listConsumerGroupOffsets(group).partitionsToOffsetAndMetadata(),
                "list the offsets of group " + group);
        Map<TopicPartition, LogRange> logs = brokers.logs(partitions);
        Map<TopicPartition, Long> offsets = ofReset(partitions);
        for (TopicPartition partition : partitions) {
            OffsetAndMetadata saved = committed.get(partition);
            LogRange log = requireNonNull(logs.get(partition));
            if (saved == null) {
                if (reset.kind() == OffsetReset.Kind.NONE) {
                    throw nowhereToStart("Group " + group + " has no offset for " + partition);
                }
            } else if (saved.offset() >= log.first() && saved.offset() <= log.end()) {
                offsets.put(partition, saved.offset());
            } else if (reset.kind() == OffsetReset.Kind.NONE || reset.kind() == OffsetReset.Kind.UNSET) {
                throw nowhereToStart("Group " + group + " is at offset " + saved.offset() + " of " + partition
                        + ", which now holds " + log);
            }
        }
        return offsets;
    }

    private static IllegalStateException nowhereToStart(String problem) {
        return new IllegalStateException(
                problem + ". To start with what there is, set the Kafka property auto.offset.reset to earliest.");
    }
}
