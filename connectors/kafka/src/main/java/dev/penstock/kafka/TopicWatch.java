package dev.penstock.kafka;

import static java.util.Objects.requireNonNull;

import dev.penstock.io.Split;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.TopicPartition;

/**
 * Describes a source's topics at intervals. That finds new partitions, and notices what a consumer never reports: a cluster
 * that is gone, a topic that was deleted or replaced, and why a bounded read does not reach its end.
 */
final class TopicWatch {
    private final Subscription subscription;
    private final Brokers brokers;
    private final Lags lags;
    private final Map<TopicPartition, PartitionPosition> reading = new HashMap<>();
    private final Set<TopicPartition> awaitingTransactions = new HashSet<>();
    private long refreshedNanos = System.nanoTime();

    TopicWatch(Subscription subscription, Brokers brokers, Lags lags) {
        this.subscription = subscription;
        this.brokers = brokers;
        this.lags = lags;
    }

    void startedReading(PartitionPosition position) {
        reading.put(position.topicPartition(), position);
    }

    void finishedReading(TopicPartition partition) {
        reading.remove(partition);
    }

    /** Returns all partitions, or none if it is not yet time to list them. */
    List<Split> refreshIfDue() throws IOException, InterruptedException {
        if (TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - refreshedNanos) < subscription.refreshMillis()) {
            return List.of();
        }
        List<Split> splits = new ArrayList<>();
        for (TopicDescription description : brokers.describe(subscription.topics())) {
            String topic = description.name();
            if (reading.values().stream()
                    .anyMatch(read -> read.topic().equals(topic) && read.isReplacedBy(description))) {
                throw new IllegalStateException(
                        "Topic \"" + topic + "\" has been deleted and created again while it was being read.");
            }
            PartitionPosition.of(description).forEach(position -> splits.add(position.toSplit()));
        }
        if (subscription.bounded()) {
            checkEnds();
        }
        lags.refreshIfDue();
        refreshedNanos = System.nanoTime();
        return splits;
    }

    private void checkEnds() throws IOException, InterruptedException {
        Map<TopicPartition, LogRange> logs = brokers.logs(reading.keySet());
        brokers.offsets(reading.keySet(), OffsetSpec.latest(), subscription.isolation())
                .forEach((partition, readable) -> checkEnd(partition, requireNonNull(logs.get(partition)), readable));
    }

    private void checkEnd(TopicPartition partition, LogRange log, long readableEnd) {
        long end = requireNonNull(reading.get(partition)).end();
        if (log.end() < end) {
            throw new IllegalStateException("Partition " + partition + " is to be read up to offset " + end
                    + ", but has been truncated and now holds " + log + ".");
        }
        if (readableEnd < end && awaitingTransactions.add(partition)) {
            System.getLogger("dev.penstock")
                    .log(
                            System.Logger.Level.WARNING,
                            "The bounded read of " + partition + " waits at offset " + readableEnd + " of " + end
                                    + " for a producer's open transaction to commit, abort or time out.");
        }
    }
}
