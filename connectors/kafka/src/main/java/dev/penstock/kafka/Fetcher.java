package dev.penstock.kafka;

import static java.util.Objects.requireNonNull;

import dev.penstock.function.Fn;
import dev.penstock.io.ConnectorContext;
import dev.penstock.io.Split;
import dev.penstock.io.SplitOpener;
import dev.penstock.io.SplitReader;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.LogTruncationException;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * The one consumer of a task. A reader that has run dry polls it, and the records go to whichever readers they belong to. A
 * partition whose reader still holds records at the next poll is paused, so each holds at most one poll's worth.
 */
final class Fetcher<T> implements SplitOpener<T> {
    /** The consumer reads its sockets only within a poll, so a task with nothing else to do stays in one. */
    private static final Duration WAIT_FOR_BACKLOG = Duration.ofMillis(50);

    private static final Duration WAIT_WHILE_OTHERS_HAVE_RECORDS = Duration.ofMillis(2);

    private static final Duration CLOSE_TIMEOUT = Duration.ofSeconds(2);

    private final Subscription subscription;
    private final Fn<ConsumerRecord<byte[], byte[]>, ? extends @Nullable T> parser;
    private final String role;
    private final boolean forOneSplit;
    private final Brokers brokers;
    private final Lags lags;
    private final TopicWatch watch;
    private final Map<TopicPartition, PartitionReader<T>> assigned = new HashMap<>();
    private final Set<TopicPartition> filled = new HashSet<>();
    private final Set<TopicPartition> paused = new HashSet<>();
    private final Map<TopicPartition, OffsetAndMetadata> toCommit = new HashMap<>();
    private @Nullable Consumer<byte[], byte[]> consumer;
    private long polls;
    private boolean foundNothing;
    private boolean commitsFail;

    Fetcher(
            Subscription subscription,
            Fn<ConsumerRecord<byte[], byte[]>, ? extends @Nullable T> parser,
            ConnectorContext context,
            boolean forOneSplit) {
        this.subscription = subscription;
        this.parser = parser;
        this.role = context.stageName() + '-' + context.index();
        this.forOneSplit = forOneSplit;
        this.brokers = new Brokers(subscription.clients(), role);
        this.lags = new Lags(brokers, subscription.isolation());
        this.watch = new TopicWatch(subscription, brokers, lags);
    }

    @Override
    public Supplier<Map<String, Long>> lags(List<Split> splits) {
        splits.forEach(split -> lags.track((PartitionPosition) split.position()));
        return lags::read;
    }

    @Override
    public SplitReader<T> open(Split split) {
        PartitionPosition position = (PartitionPosition) split.position();
        PartitionReader<T> reader = new PartitionReader<>(this, position, parser, lags.track(position));
        if (position.offset() < position.end()) {
            watch.startedReading(position);
            assigned.put(position.topicPartition(), reader);
            consumer().assign(assigned.keySet());
            Landmark landmark = position.landmark();
            consumer()
                    .seek(
                            position.topicPartition(),
                            landmark == null
                                    ? new OffsetAndMetadata(position.offset())
                                    : landmark.checked(position.offset()));
        }
        return reader;
    }

    /** A broker answers a consumer's fetches one at a time, so one that waits on quiet partitions holds up the others. */
    private Consumer<byte[], byte[]> consumer() {
        if (consumer == null) {
            Map<String, Object> defaults = Map.of(
                    "isolation.level",
                    "read_committed",
                    "max.poll.records",
                    4096,
                    "fetch.max.wait.ms",
                    subscription.bounded() ? 5 : 50,
                    "max.partition.fetch.bytes",
                    subscription.bounded() ? 4 << 20 : 1 << 20,
                    "receive.buffer.bytes",
                    -1);
            consumer = subscription.clients().consumer(role, defaults, Map.of());
        }
        return consumer;
    }

    @Override
    public boolean discovers() {
        return !subscription.bounded();
    }

    @Override
    public List<Split> discover() throws IOException, InterruptedException {
        return watch.refreshIfDue();
    }

    @Override
    public boolean listsAllSplits() {
        return true;
    }

    /** Counts the polls. Readers that are caught up share one that found nothing, rather than make one each. */
    long polls() {
        return polls;
    }

    void poll(boolean behind, long pollsSeen) throws IOException, InterruptedException {
        if (!behind && foundNothing && pollsSeen != polls) {
            return;
        }
        if (forOneSplit || !discovers()) {
            watch.refreshIfDue();
        }
        sendCommits();
        pauseFilled();
        ConsumerRecords<byte[], byte[]> records;
        try {
            records = consumer().poll(behind ? patience() : Duration.ZERO);
        } catch (OffsetOutOfRangeException e) {
            throw explain(e);
        }
        polls++;
        foundNothing = records.isEmpty();
        for (TopicPartition partition : records.partitions()) {
            requireNonNull(assigned.get(partition)).fill(records.records(partition));
            filled.add(partition);
        }
    }

    private IllegalStateException explain(OffsetOutOfRangeException failure) {
        String reason = failure instanceof LogTruncationException
                ? "The log has been truncated, as when a replica that was behind becomes the leader."
                : "Retention may have deleted them, or the log has been truncated.";
        return new IllegalStateException(
                subscription.clients() + " no longer holds the offsets " + failure.offsetOutOfRangePartitions()
                        + ", which are next to be read. " + reason,
                failure);
    }

    private Duration patience() {
        if (paused.isEmpty()) {
            return WAIT_FOR_BACKLOG;
        }
        return foundNothing ? WAIT_WHILE_OTHERS_HAVE_RECORDS : Duration.ZERO;
    }

    private void pauseFilled() {
        for (TopicPartition partition : filled) {
            if (requireNonNull(assigned.get(partition)).holdsRecords()) {
                consumer().pause(List.of(partition));
                paused.add(partition);
            }
        }
        filled.clear();
    }

    /** Says that a reader wants more. */
    void resume(TopicPartition partition) {
        if (!paused.isEmpty() && paused.remove(partition)) {
            consumer().resume(List.of(partition));
        }
    }

    /** The offset after all that was fetched, which is also past commit markers, aborted records and compacted gaps. */
    long fetchedUpTo(TopicPartition partition) {
        try {
            return consumer().position(partition);
        } catch (OffsetOutOfRangeException e) {
            throw explain(e);
        }
    }

    boolean isBehind(TopicPartition partition) {
        return consumer().currentLag(partition).orElse(1) > 0;
    }

    void unassign(TopicPartition partition) {
        if (assigned.remove(partition) != null) {
            watch.finishedReading(partition);
            filled.remove(partition);
            paused.remove(partition);
            consumer().assign(assigned.keySet());
        }
    }

    boolean hasGroup() {
        return subscription.group() != null;
    }

    void commit(TopicPartition partition, long offset) {
        toCommit.put(partition, new OffsetAndMetadata(offset));
    }

    /** Group offsets are for monitors, and no restore relies on them: a failure is worth a warning, and no more. */
    private void sendCommits() {
        if (!toCommit.isEmpty()) {
            consumer().commitAsync(Map.copyOf(toCommit), (offsets, failure) -> {
                if (failure != null && !commitsFail) {
                    System.getLogger("dev.penstock")
                            .log(
                                    System.Logger.Level.WARNING,
                                    "The offsets of group " + subscription.group()
                                            + " were not committed, so its lag will" + " look too great: "
                                            + failure.getMessage());
                }
                commitsFail = failure != null;
            });
            toCommit.clear();
        }
    }

    void readerClosed() {
        if (forOneSplit) {
            close();
        }
    }

    @Override
    @SuppressWarnings("deprecation") // Spring Boot 3.5 picks kafka-clients 3.9, which has no CloseOptions.
    public void close() {
        try (brokers) {
            sendCommits();
        } finally {
            if (consumer != null) {
                consumer.close(CLOSE_TIMEOUT);
            }
        }
    }
}
