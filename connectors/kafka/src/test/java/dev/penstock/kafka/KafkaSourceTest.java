package dev.penstock.kafka;

import static dev.penstock.kafka.PlainClients.numbers;
import static dev.penstock.kafka.PlainClients.utf8;
import static dev.penstock.kafka.TestBroker.KAFKA;
import static dev.penstock.kafka.TestBroker.PROPS;
import static dev.penstock.kafka.TestBroker.addPartitions;
import static dev.penstock.kafka.TestBroker.deleteBefore;
import static dev.penstock.kafka.TestBroker.newTopic;
import static dev.penstock.kafka.TestBroker.producer;
import static dev.penstock.kafka.TestBroker.props;
import static dev.penstock.kafka.TestBroker.records;
import static dev.penstock.kafka.TestBroker.recreate;
import static dev.penstock.kafka.TestBroker.send;
import static dev.penstock.kafka.TestBroker.transaction;
import static dev.penstock.kafka.TestBroker.values;
import static dev.penstock.servers.Jobs.await;
import static dev.penstock.servers.Jobs.checkpoints;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.penstock.Penstock;
import dev.penstock.aggregate.Aggregates;
import dev.penstock.io.Sinks;
import dev.penstock.job.EngineConfig;
import dev.penstock.job.Failure;
import dev.penstock.job.Job;
import dev.penstock.job.JobConfig;
import dev.penstock.job.Metric;
import dev.penstock.pipeline.Pipeline;
import dev.penstock.pipeline.Stage;
import dev.penstock.servers.Transcript;
import dev.penstock.window.Windows;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KafkaSourceTest {
    private final Penstock engine = Penstock.embedded(new EngineConfig().setThreads(2));
    private final List<String> out = engine.getList("out");

    @AfterEach
    void close() {
        engine.close();
    }

    private <T> List<T> read(KafkaSource<T> source) {
        return engine.collect(Pipeline.create().readFrom(source.bounded()));
    }

    private static KafkaSource<String> source(String topic) {
        return Kafka.source(PROPS, topic, Kafka.text());
    }

    private Job follow(KafkaSource<String> source) {
        Pipeline p = Pipeline.create();
        p.readFrom(source.discoverEvery(Duration.ofMillis(50)))
                .withoutTimestamps()
                .writeTo(Sinks.list("out"));
        return engine.newJob(p);
    }

    @Test
    void boundedReadEndsOnACommitMarkerAnAbortedTailAndAnEmptyPartition() throws Exception {
        String topic = newTopic(4);
        try (Producer<byte[], byte[]> producer = transaction(topic)) {
            send(producer, topic, 0, "committed");
            send(producer, topic, 1, "before the tail");
            producer.commitTransaction();
            producer.beginTransaction();
            send(producer, topic, 1, "aborted tail");
            send(producer, topic, 2, "only aborted");
            producer.abortTransaction();
            assertThat(read(source(topic))).containsExactlyInAnyOrder("committed", "before the tail");
        }
    }

    @Test
    void boundedReadWaitsForAnOpenTransactionAndSaysSo() throws Exception {
        String topic = newTopic(1);
        try (Producer<byte[], byte[]> producer = transaction(topic)) {
            send(producer, topic, 0, "open");
            send(topic, 0, "behind it");
            Pipeline p = Pipeline.create();
            p.readFrom(source(topic).discoverEvery(Duration.ofMillis(50)).bounded())
                    .writeTo(Sinks.list("out"));
            Job job;
            try (Transcript log = new Transcript()) {
                job = engine.newJob(p);
                await(job, () -> log.text().contains(topic + "-0 waits at offset 0 of 2 for a producer's open"));
            }
            send(topic, 0, "after the start");
            producer.commitTransaction();
            job.join();
        }
        assertThat(out).containsExactly("open", "behind it");
    }

    @Test
    void boundedReadShowsItsProgressInOffsets() throws Exception {
        String topic = newTopic(2);
        send(topic, 1, "a", "b", "c");
        Pipeline p = Pipeline.create();
        p.readFrom(source(topic).bounded()).writeTo(Sinks.noop());
        Job job = engine.newJob(p);
        job.join();
        assertThat(job.getMetrics().total(Metric.INPUT_SIZE)).isEqualTo(3);
        assertThat(job.getMetrics().total(Metric.INPUT_DONE)).isEqualTo(3);
    }

    @Test
    void boundedReadEndsInACompactedGap(@TempDir Path directory) throws Exception {
        String topic = KAFKA.newTopic(
                1, Map.of("cleanup.policy", "compact", "segment.ms", "1", "min.cleanable.dirty.ratio", "0"));
        send(topic, 0, "a", "b", "c");
        AtomicBoolean broken = new AtomicBoolean(true);
        Pipeline p = Pipeline.create();
        p.readFrom(source(topic).bounded())
                .filter(value -> 1 / (broken.get() ? 0 : 1) > 0)
                .writeTo(Sinks.list("out"));
        JobConfig config = checkpoints(directory, 10_000).setRestartLimit(0);
        assertThatThrownBy(engine.newJob(p, config)::join).hasMessageContaining("/ by zero");

        send(topic, 0, "b", "c");
        await(() -> {
            send(topic, 0, "rolls the segment");
            return records(topic).get(1).offset() > 2;
        });
        broken.set(false);
        engine.newJob(p, config).join();
        assertThat(out).containsExactly("a");
    }

    @Test
    void partitionsThatShareAConsumerAreEachReadOnceAndInOrder() throws Exception {
        String topic = newTopic(5);
        for (int partition = 0; partition < 5; partition++) {
            send(topic, partition, numbers(0, 10_000).toArray(String[]::new));
        }
        KafkaSource<String> source = Kafka.recordSource(
                props(Map.of("max.poll.records", 700, "max.partition.fetch.bytes", 30_000)),
                topic,
                record -> record.partition() + ":" + new String(record.value(), UTF_8));
        await(follow(source), () -> out.size() >= 50_000);
        for (List<String> all : List.of(out, read(source))) {
            Map<Character, List<String>> byPartition = all.stream()
                    .collect(Collectors.groupingBy(
                            item -> item.charAt(0),
                            Collectors.mapping(item -> item.substring(2), Collectors.toList())));
            assertThat(byPartition.values()).hasSize(5).containsOnly(numbers(0, 10_000));
        }
    }

    @Test
    void newPartitionsAreDiscovered() throws Exception {
        String topic = newTopic(1);
        send(topic, 0, "old");
        Job job = follow(source(topic));
        await(job, () -> out.size() == 1);
        addPartitions(topic, 3);
        send(topic, 1, "new 1");
        send(topic, 2, "new 2");
        await(job, () -> out.size() >= 3);
        assertThat(out).containsExactlyInAnyOrder("old", "new 1", "new 2");
    }

    @Test
    void eachPartitionHasItsOwnWatermark() throws Exception {
        String topic = newTopic(2);
        send(new ProducerRecord<>(topic, 0, 1L, null, utf8("a")));
        send(new ProducerRecord<>(topic, 0, 100L, null, utf8("a")));
        Pipeline p = Pipeline.create();
        p.readFrom(source(topic))
                .withNativeTimestamps(Duration.ZERO)
                .setParallelism(1)
                .window(Windows.tumbling(Duration.ofMillis(10)))
                .aggregate(Aggregates.counting())
                .map(result -> result.start() + "=" + result.result())
                .writeTo(Sinks.list("out"));
        Job job = engine.newJob(p);
        await(job, () -> job.getMetrics().total(Metric.ITEMS_READ) == 2);
        await(job, () -> job.getMetrics().slowestSplit().split().equals(topic + "-1"));
        send(new ProducerRecord<>(topic, 1, 5L, null, utf8("b")));
        send(new ProducerRecord<>(topic, 1, 50L, null, utf8("b")));
        await(job, () -> !out.isEmpty());
        assertThat(out).containsExactly("0=2");
    }

    @Test
    void recordWithoutAValueIsSkippedAndCountedOrDelivered() throws Exception {
        String topic = newTopic(1);
        send(new ProducerRecord<>(topic, utf8("gone"), null));
        send(topic, 0, "kept");
        assertThat(read(source(topic))).containsExactly("kept");
        assertThat(engine.getJobs().get(0).getMetrics().total(Metric.ITEMS_SKIPPED))
                .isEqualTo(1);
        assertThat(read(Kafka.recordSource(PROPS, topic, record -> new String(record.key(), UTF_8))))
                .containsExactly("gone", "kept");
    }

    @Test
    void recordThatCannotBeParsedIsNamedAndCanGoToFailures() throws Exception {
        String topic = newTopic(2);
        send(topic, 1, "good");
        send(new ProducerRecord<>(topic, 1, null, "café".getBytes(StandardCharsets.ISO_8859_1)));
        send(topic, 1, "\uFFFD");
        String where = "topic " + topic + " partition 1 offset 1";
        assertThatThrownBy(() -> read(source(topic))).hasMessageContainingAll(where, "caf", "Malformed", "failures()");

        Stage<String> values = Pipeline.create().readFrom(source(topic).bounded());
        values.failures().map(Failure::location).writeTo(Sinks.list("out"));
        assertThat(engine.collect(values)).containsExactly("good", "\uFFFD");
        assertThat(out).containsExactly(where);
    }

    @Test
    void startsWhereItIsTold() throws Exception {
        String topic = newTopic(2);
        send(new ProducerRecord<>(topic, 0, 10L, null, utf8("early")));
        send(new ProducerRecord<>(topic, 0, 20L, null, utf8("late")));
        send(new ProducerRecord<>(topic, 1, 10L, null, utf8("other")));
        assertThat(read(source(topic).startAt(Instant.ofEpochMilli(15)))).containsExactly("late");
        assertThat(read(Kafka.source(props(Map.of("auto.offset.reset", "latest")), topic, Kafka.text())))
                .isEmpty();

        KafkaSource<String> group = Kafka.source(props(Map.of("group.id", topic)), topic, Kafka.text());
        assertThat(read(group.startAtGroupOffsets())).hasSize(3);
        send(topic, 1, "since");
        assertThat(read(group.startAtGroupOffsets())).containsExactly("since");
    }

    @Test
    void missingTopicIsAnErrorAndIsNotCreated() throws Exception {
        assertThatThrownBy(() -> read(source("clickz"))).hasMessageContaining("has no topic \"clickz\"");
        assertThat(KAFKA.admin().listTopics().names().get()).doesNotContain("clickz");
    }

    @Test
    void topicThatIsReplacedUnderARunningJobIsAnError() throws Exception {
        String topic = newTopic(1);
        send(topic, 0, "old");
        Job job = follow(source(topic));
        await(job, () -> out.size() == 1);
        recreate(topic);
        assertThatThrownBy(job::join).hasMessageContaining(topic);
    }

    @Test
    void offsetsThatRetentionDeletesUnderARunningJobAreAnError() throws Exception {
        String topic = newTopic(1);
        for (String value : numbers(0, 10)) {
            send(topic, 0, value);
        }
        Pipeline p = Pipeline.create();
        p.readFrom(Kafka.source(props(Map.of("max.partition.fetch.bytes", 1)), topic, Kafka.text()))
                .withoutTimestamps()
                .writeTo(Sinks.forEach(value -> deleteBefore(topic, 9)));
        assertThatThrownBy(engine.newJob(p)::join).hasMessageContainingAll("no longer holds the offsets", topic + "-0");
    }
}
