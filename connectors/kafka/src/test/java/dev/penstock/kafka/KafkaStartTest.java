package dev.penstock.kafka;

import static dev.penstock.kafka.PlainClients.utf8;
import static dev.penstock.kafka.TestBroker.KAFKA;
import static dev.penstock.kafka.TestBroker.PROPS;
import static dev.penstock.kafka.TestBroker.deleteBefore;
import static dev.penstock.kafka.TestBroker.newTopic;
import static dev.penstock.kafka.TestBroker.props;
import static dev.penstock.kafka.TestBroker.send;
import static dev.penstock.kafka.TestBroker.transaction;
import static dev.penstock.kafka.TestBroker.values;
import static dev.penstock.servers.Jobs.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.penstock.Penstock;
import dev.penstock.io.Sinks;
import dev.penstock.job.EngineConfig;
import dev.penstock.job.Job;
import dev.penstock.pipeline.Pipeline;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Where a new job starts, by Kafka's own properties. */
@Tag("long")
class KafkaStartTest {
    private final Penstock engine = Penstock.embedded(new EngineConfig().setThreads(1));

    @AfterEach
    void close() {
        engine.close();
    }

    private List<String> read(KafkaSource<String> source) {
        return engine.collect(Pipeline.create().readFrom(source.bounded()));
    }

    private static KafkaSource<String> resetting(String topic, String reset) {
        return Kafka.source(props(Map.of("group.id", topic, "auto.offset.reset", reset)), topic, Kafka.text());
    }

    private static void sendAged(String topic, int... hours) throws Exception {
        for (int age : hours) {
            long millis = Instant.now().minus(Duration.ofHours(age)).toEpochMilli();
            send(new ProducerRecord<>(topic, 0, millis, null, utf8(age + "h")));
        }
    }

    private static void commit(String topic, long offset) throws Exception {
        KAFKA.admin()
                .alterConsumerGroupOffsets(topic, Map.of(new TopicPartition(topic, 0), new OffsetAndMetadata(offset)))
                .all()
                .get();
    }

    @Test
    void byDurationGoesBackThatFar() throws Exception {
        String topic = newTopic(2);
        sendAged(topic, 5, 2, 0);
        assertThat(read(resetting(topic, "by_duration:PT3H").startAtGroupOffsets()))
                .containsExactly("2h", "0h");
        assertThat(read(resetting(topic, "by_duration:PT1H"))).containsExactly("0h");
        assertThat(read(resetting(topic, "by_duration:P36500D"))).containsExactly("5h", "2h", "0h");
    }

    @ParameterizedTest
    @ValueSource(strings = {"lastest", "by_duration", "by_duration:1h", "by_duration:-PT1H"})
    void resetThatMeansNothingIsRefused(String reset) {
        assertThatThrownBy(() -> resetting("any", reset))
                .hasMessageContainingAll("auto.offset.reset", "by_duration:PT1H");
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 1000})
    void groupOffsetOutsideTheLogIsResetAsThePropertySays(long offset) throws Exception {
        String topic = newTopic(1);
        sendAged(topic, 9, 7, 5, 0);
        deleteBefore(topic, 2);
        commit(topic, offset);
        assertThatThrownBy(() -> read(Kafka.source(props(Map.of("group.id", topic)), topic, Kafka.text())
                        .startAtGroupOffsets()))
                .hasMessageContainingAll("is at offset " + offset, "from 2 to before 4", "auto.offset.reset");
        assertThat(read(resetting(topic, "earliest").startAtGroupOffsets())).containsExactly("5h", "0h");
        commit(topic, offset);
        assertThat(read(resetting(topic, "latest").startAtGroupOffsets())).isEmpty();
    }

    @Test
    void groupWithoutAnOffsetIsRefusedIfTheResetIsNone() throws Exception {
        String topic = newTopic(1);
        assertThatThrownBy(() -> read(resetting(topic, "none").startAtGroupOffsets()))
                .hasMessageContaining("has no offset for " + topic + "-0");
    }

    @Test
    void openTransactionDoesNotMoveATimeBack() throws Exception {
        String topic = newTopic(1);
        try (Producer<byte[], byte[]> producer = transaction(topic)) {
            send(producer, topic, 0, "open");
            sendAged(topic, 5);
            Pipeline p = Pipeline.create();
            p.readFrom(Kafka.source(PROPS, topic, Kafka.text())
                            .startAt(Instant.now().plusSeconds(600)))
                    .withoutTimestamps()
                    .writeTo(Sinks.list("out"));
            Job job = engine.newJob(p);
            await(job, () -> !job.getMetrics().lags().isEmpty());
            producer.commitTransaction();
            send(topic, 0, "later");
            await(job, () -> engine.getList("out").contains("later"));
        }
        assertThat(engine.getList("out")).containsExactly("later");
    }

    @Test
    void shortApiTimeoutNeedsNoOtherProperty() throws Exception {
        String from = newTopic(1);
        String to = newTopic(1);
        send(from, 0, "a");
        Map<String, Object> props = props(Map.of("default.api.timeout.ms", "19000"));
        Pipeline p = Pipeline.create();
        p.readFrom(Kafka.source(props, from, Kafka.text()).bounded()).writeTo(Kafka.sink(props, to, Kafka.text()));
        engine.newJob(p).join();
        assertThat(values(to)).containsExactly("a");
    }
}
