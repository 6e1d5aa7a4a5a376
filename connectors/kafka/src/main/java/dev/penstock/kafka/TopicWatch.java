package dev.penstock.kafka;

import dev.penstock.io.Split;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.clients.admin.TopicDescription;
import org.jspecify.annotations.Nullable;

/**
 * Describes a source's topics at intervals. That finds new partitions, and notices what a consumer never reports: a cluster
 * that is gone, and a topic that was deleted or replaced.
 */
final class TopicWatch implements AutoCloseable {
    private final Subscription subscription;
    private final String role;
    private final Map<String, String> topicIds = new HashMap<>();
    private List<Split> splits = List.of();
    private @Nullable Brokers brokers;
    private long refreshedNanos = System.nanoTime();

    TopicWatch(Subscription subscription, String role) {
        this.subscription = subscription;
        this.role = role;
    }

    /** Notes which topic of its name a position is in. */
    void expect(PartitionPosition position) {
        topicIds.putIfAbsent(position.topic(), position.topicId());
    }

    void refreshIfDue() throws IOException, InterruptedException {
        if (TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - refreshedNanos) < subscription.refreshMillis()) {
            return;
        }
        brokers = brokers == null ? new Brokers(subscription.clients(), role) : brokers;
        splits = new ArrayList<>();
        for (String topic : subscription.topics()) {
            TopicDescription description = brokers.describe(topic);
            String id = description.topicId().toString();
            if (!id.equals(topicIds.getOrDefault(topic, id))) {
                throw new IllegalStateException(
                        "Topic \"" + topic + "\" has been deleted and created again while it was being read.");
            }
            PartitionPosition.of(description).forEach(position -> splits.add(position.toSplit()));
        }
        refreshedNanos = System.nanoTime();
    }

    /** All partitions, if they have been listed since the last call. */
    List<Split> takeSplits() {
        List<Split> taken = splits;
        splits = List.of();
        return taken;
    }

    @Override
    public void close() {
        if (brokers != null) {
            brokers.close();
        }
    }
}
