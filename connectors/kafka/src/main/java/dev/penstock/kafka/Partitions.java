package dev.penstock.kafka;

import static java.util.Objects.requireNonNull;

import dev.penstock.io.ConnectorContext;
import dev.penstock.io.Split;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.TopicPartition;

/** Finds where a new job starts in each partition, and checks the positions that a checkpoint holds. */
final class Partitions implements AutoCloseable {
    private final Subscription subscription;
    private final Brokers brokers;
    private final String stage;

    Partitions(Subscription subscription, ConnectorContext context) {
        this.subscription = subscription;
        this.stage = context.stageName();
        this.brokers = new Brokers(subscription.clients(), stage);
    }

    List<Split> start() throws IOException, InterruptedException {
        List<PartitionPosition> positions = new ArrayList<>();
        for (String topic : subscription.topics()) {
            positions.addAll(start(brokers.describe(topic), subscription.start()));
        }
        return positions.stream().map(PartitionPosition::toSplit).toList();
    }

    private List<PartitionPosition> start(TopicDescription topic, Subscription.Start start)
            throws IOException, InterruptedException {
        List<PartitionPosition> all = PartitionPosition.of(topic);
        Map<TopicPartition, Long> ends = offsets(all, OffsetSpec.latest());
        Map<TopicPartition, Long> starts = switch (start) {
            case EARLIEST -> offsets(all, OffsetSpec.earliest());
            case LATEST -> ends;
            case TIME -> offsets(all, OffsetSpec.forTimestamp(subscription.startMillis()));
            case GROUP -> groupOffsets(all);
        };
        List<PartitionPosition> positions = new ArrayList<>();
        for (PartitionPosition position : all) {
            long from = requireNonNull(starts.get(position.topicPartition()));
            long end = requireNonNull(ends.get(position.topicPartition()));
            positions.add(position.range(from < 0 ? end : from, subscription.bounded() ? end : position.end()));
        }
        return positions;
    }

    private Map<TopicPartition, Long> groupOffsets(List<PartitionPosition> all)
            throws IOException, InterruptedException {
        Map<TopicPartition, Long> offsets = offsets(all, OffsetSpec.earliest());
        String group = requireNonNull(subscription.group());
        brokers.await(
                        brokers.admin.listConsumerGroupOffsets(group).partitionsToOffsetAndMetadata(),
                        "list the offsets of group " + group)
                .forEach((partition, committed) -> {
                    if (committed != null) {
                        offsets.put(partition, committed.offset());
                    }
                });
        return offsets;
    }

    List<Split> resume(List<Split> saved) throws IOException, InterruptedException {
        Map<String, List<PartitionPosition>> byTopic = new LinkedHashMap<>();
        for (Split split : saved) {
            PartitionPosition position = (PartitionPosition) split.position();
            if (position.offset() < position.end()) {
                byTopic.computeIfAbsent(position.topic(), topic -> new ArrayList<>())
                        .add(position);
            }
        }
        for (String topic : byTopic.keySet()) {
            if (!subscription.topics().contains(topic)) {
                giveUp(topic, "the job no longer reads that topic");
            }
        }
        List<PartitionPosition> positions = new ArrayList<>();
        for (String topic : subscription.topics()) {
            if (byTopic.containsKey(topic)) {
                positions.addAll(resume(brokers.describe(topic), byTopic.get(topic)));
            } else if (!subscription.bounded()) {
                positions.addAll(start(brokers.describe(topic), subscription.start()));
            }
        }
        return positions.stream().map(PartitionPosition::toSplit).toList();
    }

    /** A partition that is younger than the checkpoint is read from its creation, wherever the job first started. */
    private List<PartitionPosition> resume(TopicDescription topic, List<PartitionPosition> saved)
            throws IOException, InterruptedException {
        if (!topic.topicId().toString().equals(saved.get(0).topicId())) {
            giveUp(topic.name(), "that topic has been deleted and created again");
            return start(topic, Subscription.Start.EARLIEST);
        }
        Map<Integer, PartitionPosition> byNumber = new TreeMap<>();
        if (!subscription.bounded()) {
            PartitionPosition.of(topic).forEach(position -> byNumber.put(position.partition(), position));
        }
        saved.forEach(position -> byNumber.put(position.partition(), position));
        List<PartitionPosition> positions = new ArrayList<>(byNumber.values());
        Map<TopicPartition, Long> firsts = offsets(positions, OffsetSpec.earliest());
        Map<TopicPartition, Long> ends =
                brokers.offsets(firsts.keySet(), OffsetSpec.latest(), IsolationLevel.READ_UNCOMMITTED);
        positions.replaceAll(position -> within(
                position,
                requireNonNull(firsts.get(position.topicPartition())),
                requireNonNull(ends.get(position.topicPartition()))));
        return positions;
    }

    private PartitionPosition within(PartitionPosition position, long first, long end) {
        long offset = Math.max(first, Math.min(position.offset(), end));
        long to = subscription.bounded() ? Math.min(position.end(), end) : position.end();
        if (offset != position.offset() || to != position.end()) {
            giveUp(
                    position.topic(),
                    "partition " + position.partition() + " is to be read from offset " + position.offset()
                            + " and now holds the offsets from " + first + " to before " + end
                            + (offset > position.offset() ? ": unread records were deleted" : ": it has lost records"));
        }
        return position.range(offset, to);
    }

    private void giveUp(String topic, String reason) {
        String problem = "The checkpoint holds positions in topic \"" + topic + "\", but " + reason + ".";
        if (!subscription.discardable().contains(topic)) {
            throw new IllegalStateException(problem + " To go on with what there is, call discardLostPositions(\""
                    + topic + "\") on the source; to drop all its positions, JobConfig.discardState(\"" + stage
                    + "\").");
        }
        System.getLogger("dev.penstock").log(System.Logger.Level.WARNING, problem + " They are discarded, as asked.");
    }

    private Map<TopicPartition, Long> offsets(List<PartitionPosition> positions, OffsetSpec spec)
            throws IOException, InterruptedException {
        return brokers.offsets(
                positions.stream().map(PartitionPosition::topicPartition).toList(), spec, subscription.isolation());
    }

    @Override
    public void close() {
        brokers.close();
    }
}
