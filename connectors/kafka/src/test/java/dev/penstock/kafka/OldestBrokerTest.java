package dev.penstock.kafka;

import static dev.penstock.kafka.PlainClients.numbers;
import static dev.penstock.servers.Jobs.await;
import static dev.penstock.servers.Jobs.checkpoints;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.penstock.Penstock;
import dev.penstock.io.Sinks;
import dev.penstock.job.EngineConfig;
import dev.penstock.job.Job;
import dev.penstock.pipeline.Pipeline;
import dev.penstock.servers.LocalKafka;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.producer.Producer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The oldest broker that the manual names. It cannot list transactions, and gives its topics no ids. */
@Tag("long")
class OldestBrokerTest {
    static final String RELEASE = "2.4.1";

    private static LocalKafka kafka;
    private static PlainClients clients;

    private final Penstock engine = Penstock.embedded(new EngineConfig().setThreads(1));
    private final List<String> out = engine.getList("out");

    @TempDir
    Path directory;

    @BeforeAll
    static void startBroker() throws Exception {
        kafka = LocalKafka.startOld(RELEASE);
        clients = new PlainClients(kafka.address());
    }

    @AfterAll
    static void stopBroker() throws IOException {
        kafka.close();
    }

    @AfterEach
    void close() {
        engine.close();
    }

    private static KafkaSource<String> source(String topic) {
        return Kafka.source(clients.props(Map.of()), topic, Kafka.text());
    }

    private Job submit(KafkaSource<String> source) {
        Pipeline p = Pipeline.create();
        p.readFrom(source).withoutTimestamps().writeTo(Sinks.list("out"));
        return engine.newJob(p, checkpoints(directory, 50));
    }

    private void readUpTo(int items, Job job) throws Exception {
        await(job, () -> out.size() >= items);
        job.suspend();
    }

    @Test
    void topicIsCopiedOnceThroughKills() throws Exception {
        new CopyJob(kafka.address(), kafka.newTopic(2, Map.of()), kafka.newTopic(2, Map.of()), directory)
                .assertExactThroughKills();
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 4, 9})
    void topicThatIsCreatedAgainIsRefusedWhateverItsLength(int length) throws Exception {
        String topic = kafka.newTopic(1, Map.of());
        clients.send(topic, 0, numbers(0, 4));
        readUpTo(4, submit(source(topic)));
        kafka.admin().deleteTopics(List.of(topic)).all().get();
        await(() -> !kafka.admin().listTopics().names().get().contains(topic));
        await(() -> catchThrowable(() -> kafka.createTopic(topic, 1, Map.of())) == null);
        clients.send(topic, 0, numbers(4, 4 + length));

        assertThatThrownBy(submit(source(topic))::join).hasMessageContainingAll(topic, "truncated or replaced");
        readUpTo(4 + length, submit(source(topic).discardLostPositions(topic)));
        assertThat(out).isEqualTo(numbers(0, 4 + length));
    }

    @Test
    void logInAFormatWithoutEpochsIsReadAndRestored() throws Exception {
        String topic = kafka.newTopic(1, Map.of("message.format.version", "0.10.2"));
        try (Producer<byte[], byte[]> producer = clients.producer(Map.of("enable.idempotence", false))) {
            for (int read = 1; read <= 2; read++) {
                PlainClients.send(producer, topic, 0, "" + read);
                readUpTo(read, submit(source(topic)));
            }
        }
        assertThat(out).containsExactly("1", "2");
    }
}
