package dev.penstock.kafka;

import static dev.penstock.kafka.PlainClients.numbers;
import static dev.penstock.kafka.PlainClients.utf8;
import static dev.penstock.kafka.TestBroker.KAFKA;
import static dev.penstock.kafka.TestBroker.PROPS;
import static dev.penstock.kafka.TestBroker.newTopic;
import static dev.penstock.kafka.TestBroker.props;
import static dev.penstock.kafka.TestBroker.records;
import static dev.penstock.kafka.TestBroker.values;
import static dev.penstock.servers.Jobs.await;
import static dev.penstock.servers.Jobs.checkpoints;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.penstock.Penstock;
import dev.penstock.io.Sink;
import dev.penstock.io.Sinks;
import dev.penstock.io.Sources;
import dev.penstock.job.EngineConfig;
import dev.penstock.pipeline.Pipeline;
import dev.penstock.pipeline.SinkStage;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Records that wait in a checkpoint while the job's code changes, and records whose topic is not there. */
class KafkaUpgradeTest {
    private final Penstock engine = Penstock.embedded(new EngineConfig().setThreads(2));
    private final List<String> bad = engine.getList("bad");

    @TempDir
    Path directory;

    @AfterEach
    void close() {
        engine.close();
    }

    private void run(Sink<? super String> sink, boolean readFailures) {
        Pipeline p = Pipeline.create();
        SinkStage out = p.readFrom(Sources.generate(10, Long::toString))
                .setParallelism(2)
                .setName("in")
                .writeTo(sink)
                .setName("out");
        if (readFailures) {
            out.failures().map(failure -> failure.item().toString()).writeTo(Sinks.list("bad"));
        }
        engine.newJob(p, checkpoints(directory, 600_000).setRestartLimit(0)).join();
    }

    /** So many of the two writers may commit their five records before the job dies. */
    private static Map<String, Object> dying(int writers) {
        Dying.TRANSACTIONS_LEFT.set(writers);
        return props(Map.of("interceptor.classes", Dying.class.getName()));
    }

    private void crash(Sink<String> sink) {
        assertThatThrownBy(() -> run(sink, false)).hasMessageContaining("The process dies");
    }

    private static KafkaSink<String> routedTo(Map<String, Object> props, String topic) {
        return Kafka.recordSink(props, item -> new ProducerRecord<>(topic, utf8(item)));
    }

    private static boolean exists(String topic) throws Exception {
        return KAFKA.admin().listTopics().names().get().contains(topic);
    }

    @Test
    void pendingRecordsKeepTheirTopicBytesAndMarkers() throws Exception {
        String old = newTopic(1);
        String other = newTopic(1);
        crash(Kafka.<String>sink(dying(1), old, Kafka.text()).key(item -> "old").markerTopic(old + "-commits"));
        run(
                Kafka.recordSink(
                        props(Map.of("transactional.id", "new")),
                        item -> new ProducerRecord<>(other, utf8("new"), utf8("#" + item))),
                false);
        assertThat(values(old)).containsExactlyInAnyOrderElementsOf(numbers(0, 10));
        assertThat(records(old)).allMatch(record -> Arrays.equals(record.key(), utf8("old")));
        assertThat(values(other)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void recordsForATopicThatIsGoneAreRefusedOrGoToFailures(boolean routed) throws Exception {
        String old = newTopic(1);
        Map<String, Object> props = dying(0);
        crash(routed ? routedTo(props, old) : Kafka.sink(props, old, Kafka.text()));
        KAFKA.admin().deleteTopics(List.of(old)).all().get();
        await(() -> !exists(old));

        Sink<String> upgraded = Kafka.sink(PROPS, newTopic(1), Kafka.text());
        assertThatThrownBy(() -> run(upgraded, false)).hasMessageContainingAll("has no topic \"" + old, "failures()");
        run(upgraded, true);
        assertThat(bad).containsExactlyInAnyOrderElementsOf(numbers(0, 10));
        assertThat(exists(old)).isFalse();
    }

    @Test
    void sinkOfAnotherKindIsRefusedAndTheOldCodeStillRestores() throws Exception {
        String topic = newTopic(1);
        crash(Kafka.sink(dying(1), topic, Kafka.text()));
        assertThatThrownBy(() -> run(Sinks.files(directory.resolve("files")), false))
                .hasMessageContainingAll("\"out\"", "uncommitted output of kafkaSink");
        run(Kafka.sink(PROPS, topic, Kafka.text()), false);
        assertThat(values(topic)).containsExactlyInAnyOrderElementsOf(numbers(0, 10));
    }

    @Test
    void mistypedTopicIsNotCreatedAndCorrectingItIsEnough() throws Exception {
        assertThatThrownBy(() -> run(routedTo(PROPS, "ordres"), false)).hasMessageContaining("has no topic \"ordres\"");
        assertThat(exists("ordres")).isFalse();
        String topic = newTopic(1);
        run(routedTo(PROPS, topic), false);
        assertThat(values(topic)).containsExactlyInAnyOrderElementsOf(numbers(0, 10));
    }

    @Test
    void recordsForAMissingTopicOrPartitionGoToFailures() throws Exception {
        String topic = newTopic(8);
        Map<String, String> strays = Map.of("0", "no-such-topic", "1", "not a name");
        run(
                Kafka.recordSink(
                        PROPS,
                        (String item) -> new ProducerRecord<>(
                                strays.getOrDefault(item, topic), Integer.valueOf(item), null, utf8(item))),
                true);
        assertThat(values(topic)).containsExactlyInAnyOrderElementsOf(numbers(2, 8));
        assertThat(bad).containsExactlyInAnyOrder("0", "1", "8", "9");
    }

    @Test
    void topicIsCreatedIfThePropertiesAllowIt() {
        run(routedTo(props(Map.of("allow.auto.create.topics", "true")), "made-on-demand"), false);
        assertThat(values("made-on-demand")).containsExactlyInAnyOrderElementsOf(numbers(0, 10));
    }
}
