package dev.penstock.kafka;

import static dev.penstock.kafka.PlainClients.numbers;
import static dev.penstock.kafka.TestBroker.KAFKA;
import static dev.penstock.kafka.TestBroker.PROPS;
import static dev.penstock.kafka.TestBroker.addPartitions;
import static dev.penstock.kafka.TestBroker.deleteBefore;
import static dev.penstock.kafka.TestBroker.newTopic;
import static dev.penstock.kafka.TestBroker.producer;
import static dev.penstock.kafka.TestBroker.props;
import static dev.penstock.kafka.TestBroker.recreate;
import static dev.penstock.kafka.TestBroker.send;
import static dev.penstock.kafka.TestBroker.values;
import static dev.penstock.servers.Jobs.await;
import static dev.penstock.servers.Jobs.checkpoints;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.penstock.Penstock;
import dev.penstock.io.Sinks;
import dev.penstock.job.EngineConfig;
import dev.penstock.job.Job;
import dev.penstock.job.JobConfig;
import dev.penstock.pipeline.Pipeline;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KafkaRestoreTest {
    private final Penstock engine = Penstock.embedded(new EngineConfig().setThreads(2));
    private final List<String> out = engine.getList("out");

    @TempDir
    Path directory;

    @AfterEach
    void close() {
        engine.close();
    }

    private static KafkaSource<String> source(String topic) {
        return Kafka.source(PROPS, topic, Kafka.text());
    }

    private Job submit(KafkaSource<String> source, JobConfig config) {
        Pipeline p = Pipeline.create();
        p.readFrom(source).withoutTimestamps().setName("in").writeTo(Sinks.list("out"));
        return engine.newJob(p, config);
    }

    private Job submit(KafkaSource<String> source) {
        return submit(source, checkpoints(directory, 50));
    }

    /** Runs a job until it has read so many items in all, and suspends it. */
    private void readUpTo(int items, Job job) throws Exception {
        await(job, () -> out.size() >= items && job.getMetrics().checkpoints().completed() > 0);
        job.suspend();
    }

    @Test
    void fromLatestReadsWhatCameMeanwhileToAnEmptyPartitionAndANewOne() throws Exception {
        String topic = newTopic(2);
        send(topic, 0, "before the start");
        readUpTo(0, submit(source(topic).startAtLatest()));
        addPartitions(topic, 3);
        send(topic, 1, "empty");
        send(topic, 2, "new");
        readUpTo(2, submit(source(topic).startAtLatest()));
        assertThat(out).containsExactlyInAnyOrder("empty", "new");
    }

    @Test
    void offsetOutOfRangeIsRefusedUnlessDiscarded() throws Exception {
        String topic = newTopic(1);
        send(topic, 0, "read");
        readUpTo(1, submit(source(topic)));
        send(topic, 0, "deleted", "kept");
        deleteBefore(topic, 2);
        assertThatThrownBy(submit(source(topic))::join)
                .hasMessageContainingAll(topic, "partition 0", "offset 1", "were deleted", "discardLostPositions");
        readUpTo(2, submit(source(topic).discardLostPositions(topic)));
        assertThat(out).containsExactly("read", "kept");
    }

    @Test
    void recreatedTopicIsRefusedUnlessDiscarded() throws Exception {
        String topic = newTopic(1);
        send(topic, 0, "old");
        readUpTo(1, submit(source(topic)));
        recreate(topic);
        try (Producer<byte[], byte[]> producer = producer(Map.of())) {
            send(producer, topic, 0, "new 1", "new 2");
        }
        assertThatThrownBy(submit(source(topic))::join)
                .hasMessageContainingAll(topic, "created again", "discardState(\"in\")");
        readUpTo(3, submit(source(topic), checkpoints(directory, 50).discardState("in")));
        assertThat(out).containsExactly("old", "new 1", "new 2");
    }

    @Test
    void topicMayBeAddedButNotTakenOutUnlessDiscarded() throws Exception {
        String kept = newTopic(1);
        String other = newTopic(1);
        send(kept, 0, "a");
        send(other, 0, "b");
        readUpTo(1, submit(source(kept)));
        readUpTo(2, submit(source(kept).andTopics(other)));
        assertThatThrownBy(submit(source(kept))::join).hasMessageContainingAll(other, "no longer reads");
        send(kept, 0, "c");
        readUpTo(3, submit(source(kept).discardLostPositions(other)));
        assertThat(out).containsExactly("a", "b", "c");
    }

    @Test
    void groupOffsetsFollowTheCheckpoints() throws Exception {
        String topic = newTopic(1);
        send(topic, 0, "a", "b", "c");
        Job job = submit(Kafka.source(props(Map.of("group.id", topic)), topic, Kafka.text()));
        await(
                job,
                () -> KAFKA.admin()
                        .listConsumerGroupOffsets(topic)
                        .partitionsToOffsetAndMetadata()
                        .get()
                        .equals(Map.of(new TopicPartition(topic, 0), new OffsetAndMetadata(3))));
        assertThat(out).containsExactly("a", "b", "c");
    }

    @Test
    void topicIsCopiedOnceThroughFaultsAndRescaling() throws Exception {
        String from = newTopic(3);
        String to = newTopic(2);
        AtomicInteger seen = new AtomicInteger();
        for (int round = 0; round < 3; round++) {
            send(from, round, numbers(1000 * round, 1000 * round + 1000).toArray(String[]::new));
            Pipeline p = Pipeline.create();
            p.readFrom(source(from))
                    .withoutTimestamps()
                    .setParallelism(3 - round)
                    .peek(value -> {
                        LockSupport.parkNanos(100_000);
                        if (seen.incrementAndGet() % 1400 == 0) {
                            throw new IOException("a passing fault");
                        }
                    })
                    .writeTo(Kafka.sink(PROPS, to, Kafka.text()));
            Job job = engine.newJob(p, checkpoints(directory, 20));
            int expected = 1000 * round + 1000;
            await(job, () -> values(to).size() >= expected);
            job.cancel();
            assertThatThrownBy(job::join).isInstanceOf(CancellationException.class);
        }
        assertThat(values(to)).containsExactlyInAnyOrderElementsOf(numbers(0, 3000));
    }
}
