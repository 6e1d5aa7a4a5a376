package dev.penstock.kafka;

import static dev.penstock.kafka.PlainClients.numbers;
import static dev.penstock.kafka.PlainClients.utf8;
import static dev.penstock.kafka.TestBroker.KAFKA;
import static dev.penstock.kafka.TestBroker.PROPS;
import static dev.penstock.kafka.TestBroker.newTopic;
import static dev.penstock.kafka.TestBroker.producer;
import static dev.penstock.kafka.TestBroker.props;
import static dev.penstock.kafka.TestBroker.records;
import static dev.penstock.kafka.TestBroker.send;
import static dev.penstock.kafka.TestBroker.transaction;
import static dev.penstock.kafka.TestBroker.values;
import static dev.penstock.servers.Jobs.await;
import static dev.penstock.servers.Jobs.checkpoints;
import static dev.penstock.servers.Jobs.lines;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.penstock.Penstock;
import dev.penstock.io.Sink;
import dev.penstock.io.Sinks;
import dev.penstock.io.Sources;
import dev.penstock.job.EngineConfig;
import dev.penstock.job.Job;
import dev.penstock.job.JobConfig;
import dev.penstock.job.Metric;
import dev.penstock.pipeline.Pipeline;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.kafka.clients.admin.TransactionListing;
import org.apache.kafka.clients.admin.TransactionState;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KafkaSinkTest {
    private final Penstock engine = Penstock.embedded(new EngineConfig().setThreads(2));

    @TempDir
    Path directory;

    @AfterEach
    void close() {
        engine.close();
    }

    private static Pipeline numbersTo(Sink<String> sink, int count, int writers) {
        Pipeline p = Pipeline.create();
        p.readFrom(Sources.generate(count, Long::toString))
                .setParallelism(writers)
                .writeTo(sink);
        return p;
    }

    @Test
    void recordsKeepTheirPartsAndTheirOrder() throws Exception {
        String topic = newTopic(2);
        Sink<String> sink = Kafka.recordSink(PROPS, (String item) -> {
                    ProducerRecord<byte[], byte[]> record =
                            new ProducerRecord<>(topic, 1, 42L, null, item.equals("0") ? null : utf8(item));
                    record.headers().add("trace", utf8("t" + item)).add("flag", null);
                    return record;
                })
                .key(item -> "k" + item);
        engine.newJob(numbersTo(sink, 500, 1)).join();
        List<ConsumerRecord<byte[], byte[]>> records = records(topic);
        assertThat(records.stream().map(record -> new String(record.key(), UTF_8).substring(1)))
                .isEqualTo(numbers(0, 500));
        assertThat(records).allMatch(record -> record.partition() == 1 && record.timestamp() == 42);
        assertThat(records.get(0).value()).isNull();
        assertThat(records.get(7).headers().lastHeader("trace").value()).isEqualTo(utf8("t7"));
        assertThat(records.get(7).headers().lastHeader("flag").value()).isNull();
    }

    @Test
    void recordsForSeveralTopicsReachTheirOwnAcrossChunks() throws Exception {
        List<String> topics = List.of(newTopic(1), newTopic(1));
        Sink<String> sink = Kafka.recordSink(
                PROPS,
                (String item) ->
                        new ProducerRecord<>(topics.get(Integer.parseInt(item) / 3 % 2), new byte[1000], utf8(item)));
        engine.newJob(numbersTo(sink, 900, 1)).join();
        Map<Integer, List<String>> expected =
                numbers(0, 900).stream().collect(Collectors.groupingBy(item -> Integer.parseInt(item) / 3 % 2));
        assertThat(values(topics.get(0))).isEqualTo(expected.get(0));
        assertThat(values(topics.get(1))).isEqualTo(expected.get(1));
    }

    /** The transactional ids of a run's writers, whose prefix is the topic's name. */
    private static List<String> writersOf(String topic) throws Exception {
        return KAFKA.admin().listTransactions().all().get().stream()
                .map(TransactionListing::transactionalId)
                .filter(id -> id.startsWith(topic + "-"))
                .toList();
    }

    /** Leaves a job of three writers, of which one has committed the last checkpoint and the others have not. */
    private void dieInTheCommit(String topic) throws Exception {
        Dying.TRANSACTIONS_LEFT.set(1);
        Map<String, Object> dying =
                props(Map.of("interceptor.classes", Dying.class.getName(), "transactional.id", topic));
        Pipeline p = numbersTo(Kafka.sink(dying, topic, Kafka.text()), 300, 3);
        assertThatThrownBy(engine.newJob(p, checkpoints(directory, 10_000).setRestartLimit(0))::join)
                .hasMessageContaining("The process dies");
    }

    private void restore(String topic, int writers, JobConfig config) {
        Sink<String> sink = Kafka.sink(props(Map.of("transactional.id", topic)), topic, Kafka.text());
        engine.newJob(numbersTo(sink, 300, writers), config.setRestartLimit(0)).join();
    }

    /** What a killed process leaves behind, or a paused one: a transaction with records and no marker. */
    private static Producer<byte[], byte[]> openTransactionOfAFormerWriter(String topic, int timeoutMillis)
            throws Exception {
        Producer<byte[], byte[]> former =
                producer(Map.of("transactional.id", writersOf(topic).get(0), "transaction.timeout.ms", timeoutMillis));
        former.initTransactions();
        former.beginTransaction();
        send(former, topic, 0, "never committed");
        return former;
    }

    @Test
    void restoreWithFewerWritersFencesTheFormerOnesAndCommitsTheRest() throws Exception {
        String topic = newTopic(2);
        dieInTheCommit(topic);
        try (Producer<byte[], byte[]> former = openTransactionOfAFormerWriter(topic, 600_000)) {
            restore(topic, 1, checkpoints(directory, 10_000));
            assertThatThrownBy(former::commitTransaction).isInstanceOf(KafkaException.class);
        }
        assertThat(values(topic)).containsExactlyInAnyOrderElementsOf(numbers(0, 300));
    }

    @Test
    void beingDownForLongerThanTheTransactionTimeoutLosesNothing() throws Exception {
        String topic = newTopic(1);
        dieInTheCommit(topic);
        try (Producer<byte[], byte[]> former = openTransactionOfAFormerWriter(topic, 500)) {
            await(() -> KAFKA.admin().describeTransactions(writersOf(topic)).all().get().values().stream()
                    .noneMatch(transaction -> transaction.state() == TransactionState.ONGOING));
            restore(topic, 2, checkpoints(directory, 10_000));
        }
        assertThat(values(topic)).containsExactlyInAnyOrderElementsOf(numbers(0, 300));
    }

    @Test
    void freshRunUnderAnOldNameWritesEverythingAgain() throws Exception {
        String topic = newTopic(1);
        restore(topic, 2, checkpoints(directory, 10_000));
        restore(topic, 2, checkpoints(directory, 10_000).startAfresh());
        assertThat(values(topic).stream().collect(Collectors.groupingBy(value -> value, Collectors.counting())))
                .hasSize(300)
                .allSatisfy((value, count) -> assertThat(count).isEqualTo(2));
    }

    @Test
    void rejectedRecordsFailTheJobAndGoToFailuresAddedOnRestore() throws Exception {
        String topic = KAFKA.newTopic(1, Map.of("cleanup.policy", "compact", "max.message.bytes", "2000"));
        List<String> items = List.of("a", "no key", "b", "x".repeat(3000), "c", "y".repeat(2_000_000), "d");
        Sink<String> sink = Kafka.<String>sink(PROPS, topic, Kafka.text())
                .key(item -> item.equals("no key") ? null : item.substring(0, 1));
        JobConfig config = checkpoints(directory, 10_000).setRestartLimit(0);
        Pipeline strict = Pipeline.create();
        strict.readFrom(Sources.items(items)).writeTo(sink);
        assertThatThrownBy(engine.newJob(strict, config)::join)
                .hasMessageContainingAll("failed on no key", "without key", "failures()");

        Pipeline lenient = Pipeline.create();
        lenient.readFrom(Sources.items(items))
                .writeTo(sink)
                .failures()
                .map(failure -> failure.item().toString().length())
                .writeTo(Sinks.files(directory.resolve("bad")));
        engine.newJob(lenient, config).join();
        assertThat(values(topic)).containsExactly("a", "b", "c", "d");
        assertThat(lines(directory.resolve("bad"))).containsExactlyInAnyOrder("6", "3000", "2000000");
    }

    @Test
    void rejectionThatASuspensionCommittedIsReportedOnResuming() throws Exception {
        String from = newTopic(1);
        String to = KAFKA.newTopic(1, Map.of("cleanup.policy", "compact"));
        send(from, 0, "a", "no key", "b");
        Pipeline p = Pipeline.create();
        p.readFrom(Kafka.source(PROPS, from, Kafka.text()))
                .withoutTimestamps()
                .writeTo(Kafka.<String>sink(PROPS, to, Kafka.text()).key(item -> item.length() > 1 ? null : item))
                .failures()
                .map(failure -> failure.item() + ": " + failure.cause().getMessage())
                .writeTo(Sinks.files(directory.resolve("bad")));
        Job job = engine.newJob(p, checkpoints(directory, 600_000).setRestartLimit(0));
        await(job, () -> job.getMetrics().total(Metric.ITEMS_READ) == 3);
        job.restart();
        await(job, () -> job.getMetrics().total(Metric.FAILURES) > 0);
        job.suspend();
        assertThat(values(to)).containsExactly("a", "b");
        assertThat(lines(directory.resolve("bad"))).singleElement().asString().startsWith("no key: InvalidRecord");
    }

    @Test
    void missingTopicAndExpiringMarkersAreRefused() throws Exception {
        assertThatThrownBy(engine.newJob(numbersTo(Kafka.sink(PROPS, "totalz", Kafka.text()), 0, 1))::join)
                .hasMessageContaining("has no topic \"totalz\"");
        String topic = newTopic(1);
        Sink<String> sink = Kafka.<String>sink(PROPS, topic, Kafka.text()).markerTopic(topic);
        assertThatThrownBy(engine.newJob(numbersTo(sink, 0, 1))::join).hasMessageContaining("markers would expire");
    }
}
