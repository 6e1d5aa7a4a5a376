package dev.penstock.kafka;

import static java.util.Objects.requireNonNull;
import static org.apache.kafka.common.IsolationLevel.READ_UNCOMMITTED;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.DescribeTopicsResult;
import org.apache.kafka.clients.admin.ListOffsetsOptions;
import org.apache.kafka.clients.admin.ListOffsetsResult;
import org.apache.kafka.clients.admin.ListOffsetsResult.ListOffsetsResultInfo;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.jspecify.annotations.Nullable;

/** Asks a cluster about its topics, and turns what goes wrong into errors that say where and why. */
final class Brokers implements AutoCloseable {
    final Admin admin;
    private final Clients clients;

    Brokers(Clients clients, String role) {
        this.clients = clients;
        this.admin = clients.admin(role);
    }

    /** Describes a topic, or returns null if there is none. */
    @Nullable
    TopicDescription find(String topic) throws IOException, InterruptedException {
        return find(topic, admin.describeTopics(List.of(topic)));
    }

    private @Nullable TopicDescription find(String topic, DescribeTopicsResult answers)
            throws IOException, InterruptedException {
        try {
            return await(requireNonNull(answers.topicNameValues().get(topic)), "describe topic " + topic);
        } catch (IOException e) {
            if (e.getCause() instanceof UnknownTopicOrPartitionException) {
                return null;
            }
            throw e;
        }
    }

    TopicDescription describe(String topic) throws IOException, InterruptedException {
        return describe(List.of(topic)).get(0);
    }

    /** Describes topics with one request. */
    List<TopicDescription> describe(List<String> topics) throws IOException, InterruptedException {
        DescribeTopicsResult answers = admin.describeTopics(topics);
        List<TopicDescription> descriptions = new ArrayList<>();
        for (String topic : topics) {
            TopicDescription description = find(topic, answers);
            if (description == null) {
                throw new IllegalStateException(clients.lacks(topic));
            }
            descriptions.add(description);
        }
        return descriptions;
    }

    /** For each partition, the offset that {@code spec} asks for, or -1 if it has none. */
    Map<TopicPartition, Long> offsets(Collection<TopicPartition> partitions, OffsetSpec spec, IsolationLevel isolation)
            throws IOException, InterruptedException {
        Map<TopicPartition, Long> offsets = new HashMap<>();
        list(partitions, spec, isolation).forEach((partition, info) -> offsets.put(partition, info.offset()));
        return offsets;
    }

    /** What each partition holds. A log in a format from before 0.11 has no epoch at its start, and cannot check one. */
    Map<TopicPartition, LogRange> logs(Collection<TopicPartition> partitions) throws IOException, InterruptedException {
        Map<TopicPartition, ListOffsetsResultInfo> firsts = list(partitions, OffsetSpec.earliest(), READ_UNCOMMITTED);
        Map<TopicPartition, LogRange> logs = new HashMap<>();
        list(partitions, OffsetSpec.latest(), READ_UNCOMMITTED).forEach((partition, end) -> {
            ListOffsetsResultInfo first = requireNonNull(firsts.get(partition));
            Integer epoch = first.leaderEpoch().isPresent() ? end.leaderEpoch().orElse(null) : null;
            logs.put(partition, new LogRange(first.offset(), end.offset(), epoch));
        });
        return logs;
    }

    private Map<TopicPartition, ListOffsetsResultInfo> list(
            Collection<TopicPartition> partitions, OffsetSpec spec, IsolationLevel isolation)
            throws IOException, InterruptedException {
        return await(askForOffsets(partitions, spec, isolation).all(), "list offsets");
    }

    ListOffsetsResult askForOffsets(Collection<TopicPartition> partitions, OffsetSpec spec, IsolationLevel isolation) {
        Map<TopicPartition, OffsetSpec> request = new HashMap<>();
        partitions.forEach(partition -> request.put(partition, spec));
        return admin.listOffsets(request, new ListOffsetsOptions(isolation));
    }

    @Nullable
    String clusterId() throws IOException, InterruptedException {
        return await(admin.describeCluster().clusterId(), "give its id");
    }

    /** Waits for an answer. An exception of Kafka's becomes the cause of the one thrown. */
    <V> V await(KafkaFuture<V> answer, String purpose) throws IOException, InterruptedException {
        try {
            return answer.get(clients.timeoutMillis(), TimeUnit.MILLISECONDS);
        } catch (java.util.concurrent.TimeoutException e) {
            throw unreachable(purpose, e);
        } catch (ExecutionException e) {
            Throwable cause = requireNonNull(e.getCause());
            throw cause instanceof TimeoutException
                    ? unreachable(purpose, cause)
                    : new IOException(clients + " refused to " + purpose + ": " + cause.getMessage(), cause);
        }
    }

    private IOException unreachable(String purpose, Throwable cause) {
        return new IOException(
                clients + " did not answer within " + clients.timeoutMillis() + " ms when asked to " + purpose
                        + ". Check that it is up, and check bootstrap.servers and security.protocol.",
                cause);
    }

    @Override
    public void close() {
        admin.close(Duration.ZERO);
    }
}
