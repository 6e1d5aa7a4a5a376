package dev.penstock.kafka;

import static java.util.Objects.requireNonNull;

import java.io.Serializable;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.kafka.common.IsolationLevel;
import org.jspecify.annotations.Nullable;

/**
 * What a source reads, and from where.
 *
 * @param startMillis the time that {@link Start#TIME} means
 * @param discardable the topics whose saved positions may be given up
 */
record Subscription(
        Clients clients,
        List<String> topics,
        Start start,
        long startMillis,
        Set<String> discardable,
        long refreshMillis,
        boolean bounded)
        implements Serializable {
    private static final long DEFAULT_REFRESH_MILLIS = 500;
    private static final String OFFSET_RESET = "auto.offset.reset";

    enum Start {
        /** Where {@code auto.offset.reset} says. */
        RESET,
        EARLIEST,
        LATEST,
        TIME,
        GROUP
    }

    /** Refuses a malformed {@code auto.offset.reset} at once. */
    static Subscription of(Clients clients, String topic) {
        OffsetReset.parse(clients.get(OFFSET_RESET));
        return new Subscription(clients, List.of(topic), Start.RESET, 0, Set.of(), DEFAULT_REFRESH_MILLIS, false);
    }

    Subscription with(Collection<String> more) {
        List<String> all =
                Stream.concat(topics.stream(), more.stream()).distinct().toList();
        return new Subscription(clients, all, start, startMillis, discardable, refreshMillis, bounded);
    }

    Subscription from(Start where, long millis) {
        return new Subscription(clients, topics, where, millis, discardable, refreshMillis, bounded);
    }

    Subscription discarding(String topic) {
        Set<String> all = new HashSet<>(discardable);
        all.add(requireNonNull(topic, "topic"));
        return new Subscription(clients, topics, start, startMillis, all, refreshMillis, bounded);
    }

    Subscription refreshingEvery(long millis) {
        return new Subscription(clients, topics, start, startMillis, discardable, millis, bounded);
    }

    Subscription ending() {
        return new Subscription(clients, topics, start, startMillis, discardable, refreshMillis, true);
    }

    @Nullable
    String group() {
        return clients.get("group.id");
    }

    OffsetReset reset() {
        return OffsetReset.parse(clients.get(OFFSET_RESET));
    }

    IsolationLevel isolation() {
        return "read_uncommitted".equals(clients.get("isolation.level"))
                ? IsolationLevel.READ_UNCOMMITTED
                : IsolationLevel.READ_COMMITTED;
    }
}
