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
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** Gives a new job its position in each partition, and checks the positions that a checkpoint holds. */
final class Partitions implements AutoCloseable {
    private final Subscription subscription;
    private final Brokers brokers;
    private final StartOffsets starts;
    private final String stage;

    Partitions(Subscription subscription, ConnectorContext context) {
        this.subscription = subscription;
        this.stage = context.stageName();
        this.brokers = new Brokers(subscription.clients(), stage);
        this.starts = new StartOffsets(subscription, brokers, context.clock());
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
        List<TopicPartition> partitions = partitionsOf(all);
        Map<TopicPartition, Long> offsets = starts.find(partitions, start);
        Map<TopicPartition, LogRange> logs = brokers.logs(partitions);
        List<PartitionPosition> positions = new ArrayList<>();
        for (PartitionPosition position : all) {
            long from = requireNonNull(offsets.get(position.topicPartition()));
            LogRange log = requireNonNull(logs.get(position.topicPartition()));
            positions.add(
                    position.at(from, log.startAt(from)).until(subscription.bounded() ? log.end() : position.end()));
        }
        return positions;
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
        if (saved.stream().anyMatch(position -> position.isReplacedBy(topic))) {
            giveUp(topic.name(), "that topic has been deleted and created again");
            return start(topic, Subscription.Start.EARLIEST);
        }
        Map<Integer, PartitionPosition> byNumber = new TreeMap<>();
        if (!subscription.bounded()) {
            PartitionPosition.of(topic).forEach(position -> byNumber.put(position.partition(), position));
        }
        saved.forEach(position -> byNumber.put(position.partition(), position.in(topic)));
        List<PartitionPosition> positions = new ArrayList<>(byNumber.values());
        Map<TopicPartition, LogRange> logs = brokers.logs(partitionsOf(positions));
        Map<TopicPartition, LogProbe.Finding> findings =
                new LogProbe(positions, logs).run(subscription, stage, brokers);
        positions.replaceAll(position -> {
            LogRange log = requireNonNull(logs.get(position.topicPartition()));
            return within(afterProbe(position, findings.get(position.topicPartition()), log), log);
        });
        return positions;
    }

    /** The landmark gets the current epoch, in which the log is now known to reach the position. */
    private PartitionPosition afterProbe(PartitionPosition position, LogProbe.@Nullable Finding finding, LogRange log) {
        Landmark landmark = position.landmark();
        if (finding == null || landmark == null) {
            return position.at(position.offset(), log.startAt(position.offset()));
        }
        if (finding.isCut()) {
            giveUp(
                    position.topic(),
                    "partition " + position.partition() + " was read up to offset " + position.offset()
                            + " and has since been truncated or replaced: what it holds from offset " + finding.offset()
                            + " on may be new");
            return position.at(finding.offset(), log.startAt(finding.offset()));
        }
        return position.at(finding.offset(), new Landmark(landmark.offset(), log.leaderEpoch(), landmark.timestamp()));
    }

    private PartitionPosition within(PartitionPosition position, LogRange log) {
        long offset = Math.max(log.first(), Math.min(position.offset(), log.end()));
        long to = position.isBounded() ? Math.min(position.end(), log.end()) : position.end();
        if (offset == position.offset() && to == position.end()) {
            return position;
        }
        giveUp(
                position.topic(),
                "partition " + position.partition() + " is to be read from offset " + position.offset()
                        + " and now holds " + log
                        + (offset > position.offset() ? ": unread records were deleted" : ": it has lost records"));
        return position.at(offset, log.startAt(offset)).until(to);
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

    private static List<TopicPartition> partitionsOf(List<PartitionPosition> positions) {
        return positions.stream().map(PartitionPosition::topicPartition).toList();
    }

    @Override
    public void close() {
        brokers.close();
    }
}
