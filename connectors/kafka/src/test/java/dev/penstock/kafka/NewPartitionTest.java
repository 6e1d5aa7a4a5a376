package dev.penstock.kafka;

import static dev.penstock.kafka.PlainClients.utf8;
import static dev.penstock.kafka.TestBroker.PROPS;
import static dev.penstock.kafka.TestBroker.addPartitions;
import static dev.penstock.kafka.TestBroker.newTopic;
import static dev.penstock.kafka.TestBroker.producer;
import static dev.penstock.servers.Jobs.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.penstock.Penstock;
import dev.penstock.aggregate.Aggregates;
import dev.penstock.io.Sinks;
import dev.penstock.job.EngineConfig;
import dev.penstock.job.Job;
import dev.penstock.pipeline.Pipeline;
import dev.penstock.window.Windows;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("long")
class NewPartitionTest {
    private static void sendAt(Producer<byte[], byte[]> producer, String topic, int partition, long timestamp)
            throws Exception {
        producer.send(new ProducerRecord<>(topic, partition, timestamp, null, utf8("event")))
                .get();
    }

    /** With more tasks than partitions, some of the new ones fall to tasks that are idle. */
    @ParameterizedTest
    @ValueSource(ints = {1, 3})
    void firstEventsOfANewPartitionAreNotLateThoughTheOldOneGoesOn(int tasks) throws Exception {
        String topic = newTopic(1);
        try (Penstock engine = Penstock.embedded(new EngineConfig().setThreads(2));
                Producer<byte[], byte[]> producer =
                        producer(Map.of("metadata.max.age.ms", 10, "retry.backoff.ms", 10))) {
            List<String> out = engine.getList("out");
            Pipeline p = Pipeline.create();
            p.readFrom(Kafka.source(PROPS, topic, Kafka.text()))
                    .withNativeTimestamps(Duration.ZERO)
                    .setParallelism(tasks)
                    .window(Windows.tumbling(Duration.ofMillis(10)))
                    .aggregate(Aggregates.counting())
                    .map(result -> result.start() + "=" + result.result())
                    .writeTo(Sinks.list("out"));
            sendAt(producer, topic, 0, 1);
            sendAt(producer, topic, 0, 11);
            Job job = engine.newJob(p);
            await(job, () -> !out.isEmpty());

            addPartitions(topic, 2);
            sendAt(producer, topic, 0, 21);
            sendAt(producer, topic, 1, 12);
            sendAt(producer, topic, 1, 22);
            await(job, () -> out.size() > 1);
            assertThat(out).containsExactly("0=1", "10=2");
        }
    }
}
