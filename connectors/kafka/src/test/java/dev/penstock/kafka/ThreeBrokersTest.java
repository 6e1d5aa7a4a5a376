package dev.penstock.kafka;

import static dev.penstock.kafka.PlainClients.numbers;
import static dev.penstock.servers.Jobs.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.penstock.servers.LocalKafka;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.apache.kafka.clients.producer.Producer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Tag("long")
class ThreeBrokersTest {
    private static final int ROUNDS = 6;

    private final long seed = Long.getLong("seed", 1);
    private final Random random = new Random(seed);

    private static int leaderOf(LocalKafka kafka, String topic) throws Exception {
        await(() -> isInSync(kafka, topic));
        return kafka.admin()
                .describeTopics(List.of(topic))
                .allTopicNames()
                .get()
                .get(topic)
                .partitions()
                .get(0)
                .leader()
                .id();
    }

    private static boolean isInSync(LocalKafka kafka, String topic) throws Exception {
        return kafka.admin().describeTopics(List.of(topic)).allTopicNames().get().get(topic).partitions().stream()
                .allMatch(partition -> partition.isr().size() == 3);
    }

    /** Sends numbers until it is told to stop, and returns how many. */
    private static int feed(PlainClients clients, String topic, AtomicBoolean stop) throws Exception {
        int sent = 0;
        try (Producer<byte[], byte[]> producer = clients.producer(Map.of())) {
            for (; !stop.get(); sent += 10) {
                PlainClients.send(
                        producer, topic, sent / 10 % 3, numbers(sent, sent + 10).toArray(String[]::new));
                Thread.sleep(20);
            }
        }
        return sent;
    }

    private static void awaitOutput(PlainClients clients, CopyJob copy, Process job, int records) throws Exception {
        while (clients.values(copy.to()).size() < records) {
            assertThat(job.isAlive()).as("the job runs").isTrue();
            Thread.sleep(500);
        }
    }

    /** Each round kills the leader of the input, the output, the markers or the transactions, and then the job. */
    @Test
    @Timeout(1800)
    void copyIsExactThoughLeadersAndTheJobAreKilled(@TempDir Path directory) throws Exception {
        ExecutorService feeder = Executors.newSingleThreadExecutor();
        try (LocalKafka kafka = LocalKafka.startThree()) {
            PlainClients clients = new PlainClients(kafka.address());
            CopyJob copy =
                    new CopyJob(kafka.address(), kafka.newTopic(3, Map.of()), kafka.newTopic(3, Map.of()), directory);
            List<String> led = List.of(copy.from(), copy.to(), "penstock-commits", "__transaction_state");
            AtomicBoolean stop = new AtomicBoolean();
            Future<Integer> sent = feeder.submit(() -> feed(clients, copy.from(), stop));
            Process job = copy.start(2);
            try {
                for (int round = 0; round < ROUNDS; round++) {
                    awaitOutput(clients, copy, job, clients.values(copy.to()).size() + 500);
                    for (String topic : led) {
                        await(() -> isInSync(kafka, topic));
                    }
                    kafka.kill(leaderOf(kafka, led.get(round % led.size())));
                    if (round % 3 == 0) {
                        awaitOutput(
                                clients, copy, job, clients.values(copy.to()).size() + 500);
                    }
                    Thread.sleep(random.nextInt(6000));
                    assertThat(job.isAlive()).as("the job runs").isTrue();
                    job.destroyForcibly().waitFor();
                    kafka.restart();
                    job = copy.start(1 + random.nextInt(3));
                }
                stop.set(true);
                awaitOutput(clients, copy, job, sent.get());
            } finally {
                job.destroyForcibly().waitFor();
            }
            assertThat(clients.values(copy.to()).stream().map(Integer::valueOf).sorted())
                    .as("seed %d", seed)
                    .isEqualTo(IntStream.range(0, sent.get()).boxed().toList());
        } finally {
            feeder.shutdownNow();
        }
    }
}
