package dev.penstock.kafka;

import static dev.penstock.kafka.TestBroker.PROPS;
import static dev.penstock.kafka.TestBroker.newTopic;
import static dev.penstock.kafka.TestBroker.send;
import static dev.penstock.kafka.TestBroker.transaction;
import static dev.penstock.servers.Jobs.await;

import dev.penstock.Penstock;
import dev.penstock.io.Sink;
import dev.penstock.io.Sinks;
import dev.penstock.job.EngineConfig;
import dev.penstock.job.Job;
import dev.penstock.job.JobMetrics.SplitLag;
import dev.penstock.pipeline.Pipeline;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import org.apache.kafka.clients.producer.Producer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class LagTest {
    private final Penstock engine = Penstock.embedded(new EngineConfig().setThreads(1));
    private final CountDownLatch heldUp = new CountDownLatch(1);
    private final CountDownLatch gate = new CountDownLatch(1);
    private final Pipeline pipeline = Pipeline.create();
    private final Sink<String> gated = Sinks.forEach(value -> {
        heldUp.countDown();
        gate.await();
    });

    @AfterEach
    void close() {
        gate.countDown();
        engine.close();
    }

    private static void awaitLags(Job job, String topic, long first, long second) throws Exception {
        List<SplitLag> expected =
                List.of(new SplitLag("in", topic + "-0", first), new SplitLag("in", topic + "-1", second));
        await(job, () -> job.getMetrics().lags().equals(expected));
    }

    @Test
    void lagGrowsWhileTheJobIsHeldUpAndEndsAtZeroDespiteCommitMarkers() throws Exception {
        String topic = newTopic(2);
        send(topic, 0, "a", "b");
        pipeline.readFrom(Kafka.source(PROPS, topic, Kafka.text()))
                .withoutTimestamps()
                .setName("in")
                .writeTo(gated);
        Job job = engine.newJob(pipeline);
        heldUp.await();
        try (Producer<byte[], byte[]> producer = transaction(topic)) {
            send(producer, topic, 1, "c", "d", "e");
            producer.commitTransaction();
        }
        awaitLags(job, topic, 2, 4);
        gate.countDown();
        awaitLags(job, topic, 0, 0);
        job.cancel();
        await(() -> job.getMetrics().lags().isEmpty());
    }

    @Test
    void boundedReadHasALagInPartitionsThatItHasYetToOpen() throws Exception {
        String topic = newTopic(2);
        send(topic, 0, "a");
        send(topic, 1, "b", "c");
        pipeline.readFrom(Kafka.source(PROPS, topic, Kafka.text()).bounded())
                .setName("in")
                .writeTo(gated);
        awaitLags(engine.newJob(pipeline), topic, 1, 2);
    }
}
