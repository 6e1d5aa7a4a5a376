package dev.penstock.kafka;

import static dev.penstock.kafka.PlainClients.numbers;
import static dev.penstock.kafka.TestBroker.KAFKA;
import static dev.penstock.kafka.TestBroker.PROPS;
import static dev.penstock.kafka.TestBroker.newTopic;
import static dev.penstock.kafka.TestBroker.props;
import static dev.penstock.kafka.TestBroker.send;
import static dev.penstock.kafka.TestBroker.values;
import static dev.penstock.servers.Jobs.await;
import static dev.penstock.servers.Jobs.checkpoints;
import static dev.penstock.servers.Jobs.startJava;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.penstock.Penstock;
import dev.penstock.io.Sinks;
import dev.penstock.io.Source;
import dev.penstock.io.Sources;
import dev.penstock.job.EngineConfig;
import dev.penstock.job.Job;
import dev.penstock.pipeline.Pipeline;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("long")
class BrokerOutageTest {
    /** Not static, or the process of {@link #main} would start a broker of its own. */
    private final Map<String, Object> impatient = props(Map.of(
            "default.api.timeout.ms", 1500,
            "request.timeout.ms", 1500,
            "max.block.ms", 3000,
            "transaction.timeout.ms", 3000));

    @Test
    void outageFailsAJobWithoutCheckpointsAndOneWithThemGoesOn(@TempDir Path directory) throws Exception {
        String from = newTopic(2);
        String to = newTopic(2);
        send(from, 0, numbers(0, 10_000).toArray(String[]::new));
        try (Penstock engine = Penstock.embedded()) {
            Pipeline plain = Pipeline.create();
            plain.readFrom(Kafka.source(impatient, from, Kafka.text()))
                    .withoutTimestamps()
                    .writeTo(Sinks.noop());
            Job fragile = engine.newJob(plain);
            Pipeline copy = Pipeline.create();
            copy.readFrom(Kafka.source(impatient, from, Kafka.text()))
                    .withoutTimestamps()
                    .peek(value -> LockSupport.parkNanos(1_000_000))
                    .writeTo(Kafka.sink(impatient, to, Kafka.text()));
            Job job = engine.newJob(copy, checkpoints(directory, 50));
            await(job, () -> !values(to).isEmpty());

            KAFKA.stop();
            try {
                assertThatThrownBy(fragile::join).hasMessageContaining("did not answer");
                await(job, () -> job.getMetrics().restarts() > 1);
            } finally {
                KAFKA.restart();
            }
            send(from, 1, numbers(10_000, 11_000).toArray(String[]::new));
            await(job, () -> values(to).size() >= 11_000);
            job.suspend();
        }
        assertThat(values(to).stream().sorted())
                .isEqualTo(numbers(0, 11_000).stream().sorted().toList());
    }

    /** Writes numbers with a long filler, in a process with a small heap, from the last checkpoint. */
    public static void main(String[] args) {
        Pipeline p = Pipeline.create();
        p.readFrom(Sources.generate(400_000, i -> i))
                .writeTo(Kafka.recordSink(
                        Map.of("bootstrap.servers", args[0]),
                        (Long i) -> new ProducerRecord<>(args[1], i.toString().getBytes(UTF_8), new byte[1000])));
        try (Penstock engine = Penstock.embedded(new EngineConfig().setThreads(Integer.parseInt(args[3])))) {
            engine.newJob(p, checkpoints(Path.of(args[2]), 10_000)).join();
        }
    }

    @Test
    void processKilledInItsCommitsWritesEachRecordOnce(@TempDir Path directory) throws Exception {
        String topic = newTopic(1);
        TopicPartition partition = new TopicPartition(topic, 0);
        for (int kills = 0; kills <= 3; kills++) {
            Process process = startJava(
                    List.of("-Xmx128m", "-Djava.util.logging.config.file=none"),
                    BrokerOutageTest.class,
                    KAFKA.address(),
                    topic,
                    directory.toString(),
                    kills % 2 == 0 ? "2" : "1");
            if (kills == 3) {
                assertThat(process.waitFor()).isZero();
                break;
            }
            long enough = 30_000 + kills * 100_000L;
            await(() -> KAFKA.admin()
                            .listOffsets(Map.of(partition, OffsetSpec.latest()))
                            .partitionResult(partition)
                            .get()
                            .offset()
                    > enough);
            assertThat(process.destroyForcibly().waitFor())
                    .as("killed before it ended")
                    .isNotZero();
        }
        try (Penstock engine = Penstock.embedded()) {
            Source<Integer> keys = Kafka.recordSource(
                            PROPS, topic, record -> Integer.valueOf(new String(record.key(), UTF_8)))
                    .bounded();
            assertThat(engine.collect(Pipeline.create().readFrom(keys)).stream().sorted())
                    .isEqualTo(IntStream.range(0, 400_000).boxed().toList());
        }
    }
}
