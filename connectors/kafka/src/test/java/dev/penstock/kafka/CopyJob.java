package dev.penstock.kafka;

import static dev.penstock.kafka.PlainClients.numbers;
import static dev.penstock.servers.Jobs.await;
import static dev.penstock.servers.Jobs.checkpoints;
import static dev.penstock.servers.Jobs.startJava;
import static org.assertj.core.api.Assertions.assertThat;

import dev.penstock.Penstock;
import dev.penstock.job.EngineConfig;
import dev.penstock.pipeline.Pipeline;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.IntStream;

/** Copies a topic from the last checkpoint on, in a process of its own, which tests kill. */
record CopyJob(String classPath, String address, String from, String to, Path directory) {
    CopyJob(String address, String from, String to, Path directory) {
        this(System.getProperty("java.class.path"), address, from, to, directory);
    }

    Process start(int threads) throws IOException {
        List<String> flags = List.of("-Xmx256m", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC");
        return startJava(classPath, flags, CopyJob.class, address, from, to, directory.toString(), "" + threads);
    }

    /** Sends numbers in rounds, and kills the job in each as soon as it has written some. */
    void assertExactThroughKills() throws Exception {
        PlainClients clients = new PlainClients(address);
        for (int round = 0; round < 3; round++) {
            clients.send(from, round % 2, numbers(3000 * round, 3000 * round + 3000));
            int enough = round < 2 ? clients.values(to).size() + 1 : 9000;
            Process process = start(2 - round % 2);
            try {
                await(() -> !process.isAlive() || clients.values(to).size() >= enough);
                assertThat(process.isAlive()).as("the job runs").isTrue();
            } finally {
                process.destroyForcibly().waitFor();
            }
        }
        assertThat(clients.values(to).stream().map(Integer::valueOf).sorted())
                .isEqualTo(IntStream.range(0, 9000).boxed().toList());
    }

    public static void main(String[] args) {
        Logger.getLogger("").setLevel(Level.SEVERE);
        Map<String, Object> props =
                Map.of("bootstrap.servers", args[0], "group.id", args[1], "transaction.timeout.ms", 20_000);
        Pipeline p = Pipeline.create();
        p.readFrom(Kafka.source(props, args[1], Kafka.text()).startAtGroupOffsets())
                .withoutTimestamps()
                .peek(value -> LockSupport.parkNanos(500_000))
                .writeTo(Kafka.<String>sink(props, args[2], Kafka.text()).key(value -> value));
        try (Penstock engine = Penstock.embedded(new EngineConfig().setThreads(Integer.parseInt(args[4])))) {
            engine.newJob(p, checkpoints(Path.of(args[3]), 50)).join();
        }
    }
}
