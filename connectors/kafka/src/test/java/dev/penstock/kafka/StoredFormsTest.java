package dev.penstock.kafka;

import static dev.penstock.kafka.PlainClients.numbers;
import static dev.penstock.kafka.PlainClients.utf8;
import static dev.penstock.kafka.TestBroker.KAFKA;
import static dev.penstock.kafka.TestBroker.PROPS;
import static dev.penstock.kafka.TestBroker.newTopic;
import static dev.penstock.kafka.TestBroker.producer;
import static dev.penstock.kafka.TestBroker.records;
import static dev.penstock.kafka.TestBroker.send;
import static dev.penstock.kafka.TestBroker.values;
import static dev.penstock.servers.Jobs.await;
import static dev.penstock.servers.Jobs.checkpoints;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.penstock.Penstock;
import dev.penstock.io.Sinks;
import dev.penstock.io.Sources;
import dev.penstock.job.EngineConfig;
import dev.penstock.job.Job;
import dev.penstock.job.JobConfig;
import dev.penstock.pipeline.Pipeline;
import dev.penstock.pipeline.SinkStage;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Resumes checkpoints that other builds wrote, on other clusters. Never write them again. Those of positions had read the numbers
 * 0 to 4, with the timestamps from 1000, in turn from two partitions. Those of output wait to write the numbers 0 to 5.
 */
class StoredFormsTest {
    private final Penstock engine = Penstock.embedded(new EngineConfig().setThreads(2));
    private final List<String> out = engine.getList("out");

    @TempDir
    Path directory;

    @AfterEach
    void close() {
        engine.close();
    }

    private JobConfig copyOf(String fixture, String job) throws Exception {
        Path copy = Files.createDirectories(directory.resolve("state").resolve(job));
        try (Stream<Path> files = Files.list(
                Path.of(getClass().getResource("checkpoints/" + fixture).toURI()))) {
            for (Path file : files.toList()) {
                Files.copy(file, copy.resolve(file.getFileName()));
            }
        }
        return checkpoints(directory, 50).setName(job).setRestartLimit(0);
    }

    private static void createWithEightNumbers(String topic, long firstTimestamp) throws Exception {
        KAFKA.createTopic(topic, 2, Map.of("retention.ms", "-1"));
        try (Producer<byte[], byte[]> producer = producer(Map.of())) {
            for (int i = 0; i < 8; i++) {
                producer.send(new ProducerRecord<>(topic, i % 2, firstTimestamp + i, null, utf8("" + i)))
                        .get();
            }
        }
    }

    private Job read(KafkaSource<String> source, JobConfig config) {
        Pipeline p = Pipeline.create();
        p.readFrom(source).withoutTimestamps().setName("in").writeTo(Sinks.list("out"));
        return engine.newJob(p, config);
    }

    private void assertReads(List<String> expected, Job job) throws Exception {
        await(job, () -> out.containsAll(expected));
        job.suspend();
        assertThat(out).containsExactlyInAnyOrderElementsOf(expected);
    }

    private void write(JobConfig config, boolean readFailures) throws Exception {
        Pipeline p = Pipeline.create();
        SinkStage sink = p.readFrom(Sources.generate(6, Long::toString))
                .setName("numbers")
                .writeTo(Kafka.sink(PROPS, newTopic(1), Kafka.text()))
                .setName("out");
        if (readFailures) {
            sink.failures().map(failure -> failure.item().toString()).writeTo(Sinks.list("out"));
        }
        engine.newJob(p, config).join();
    }

    @Test
    void positionsFromABrokerWithoutTopicIdsGoOnAfterItsUpgrade() throws Exception {
        createWithEightNumbers("released-in", 1000);
        JobConfig config = copyOf("positions-without-topic-id", "positions");
        assertReads(numbers(5, 8), read(Kafka.source(PROPS, "released-in", Kafka.text()), config));
    }

    @Test
    void positionsWithoutALandmarkKeepTheirTopicId() throws Exception {
        createWithEightNumbers("other-in", 1000);
        JobConfig config = copyOf("positions-without-landmark", "positions");
        KafkaSource<String> source = Kafka.source(PROPS, "other-in", Kafka.text());
        assertThatThrownBy(read(source, config)::join).hasMessageContaining("created again");
        assertReads(numbers(0, 8), read(source.discardLostPositions("other-in"), config));
    }

    @Test
    void landmarksTellTheLogThatWasReadFromAnother() throws Exception {
        JobConfig config = copyOf("positions", "positions");
        KafkaSource<String> source = Kafka.source(PROPS, "marked-in", Kafka.text());
        createWithEightNumbers("marked-in", 2000);
        assertThatThrownBy(read(source, config)::join).hasMessageContaining("truncated or replaced");

        KAFKA.admin().deleteTopics(List.of("marked-in")).all().get();
        await(() -> !KAFKA.admin().listTopics().names().get().contains("marked-in"));
        createWithEightNumbers("marked-in", 1000);
        assertReads(numbers(5, 8), read(source, config));
    }

    @Test
    void outputWithoutADestinationGoesToItsOwnTopicFromItsMarkerOn() throws Exception {
        KAFKA.createTopic("released-out", 2, Map.of("retention.ms", "-1"));
        try (Brokers brokers = new Brokers(Clients.of(PROPS), "test")) {
            new MarkerTopic("penstock-commits").createOrCheck(brokers);
        }
        KAFKA.awaitPartition("penstock-commits", 0);
        send(new ProducerRecord<>("penstock-commits", utf8("3076c15348ea-0001af4e-0001-0-029a7fb0"), utf8("2")));

        write(copyOf("pending-without-destination", "pending"), false);
        assertThat(values("released-out")).isEqualTo(numbers(2, 6));
        ConsumerRecord<byte[], byte[]> first = records("released-out").get(0);
        assertThat(first.partition()).isEqualTo(1);
        assertThat(first.timestamp()).isEqualTo(42);
        assertThat(first.key()).isEqualTo(utf8("k2"));
        assertThat(first.headers().lastHeader("trace").value()).isEqualTo(utf8("t2"));
    }

    @Test
    void outputForAnotherClusterIsRefusedOrGoesToFailures() throws Exception {
        KAFKA.createTopic("marked-out", 2, Map.of());
        JobConfig config = copyOf("pending", "pending");
        assertThatThrownBy(() -> write(config, false))
                .hasMessageContainingAll("6 records", "for the cluster with the id", "discardState", "failures()");
        write(config, true);
        assertThat(out).isEqualTo(numbers(0, 6));
        assertThat(values("marked-out")).isEmpty();
    }
}
