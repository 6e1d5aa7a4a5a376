package dev.penstock.cluster;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.penstock.Penstock;
import dev.penstock.aggregate.Aggregates;
import dev.penstock.io.Sinks;
import dev.penstock.io.Sources;
import dev.penstock.job.JobConfig;
import dev.penstock.pipeline.Pipeline;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Records the ports of a cluster with dumpcap, in a network namespace that holds nothing else. */
@Tag("long")
class CaptureTest {
    @TempDir
    Path directory;

    /** Runs in the namespace. */
    static final class Inside {
        private static final int PORT = 5701;
        private static final int ITEMS = 20_000;
        private static final String IN_THE_CLEAR = "sent-in-the-clear";

        private Inside() {}

        private static Pipeline confidential(String password) {
            Pipeline pipeline = Pipeline.create();
            pipeline.readFrom(Sources.generate(ITEMS, index -> "private-item-" + index))
                    .filter(item -> !item.equals(password))
                    .setName("private-stage")
                    .groupingKey(item -> item)
                    .aggregate(Aggregates.counting())
                    .writeTo(Sinks.map("private-map"));
            return pipeline;
        }

        public static void main(String[] args) throws Exception {
            Programs.run("ip link set lo up");
            Path capture = Path.of(args[0], "capture");
            Path log = Path.of(args[0], "log");
            Process dumpcap = new ProcessBuilder(
                            "dumpcap", "-q", "-i", "lo", "-B", "64", "-w", "-", "-f", "tcp portrange 5701-5702")
                    .redirectOutput(capture.toFile())
                    .redirectError(log.toFile())
                    .start();
            try {
                Jobs.await(() -> Files.readString(log).contains("File:") || !dumpcap.isAlive());
                assertThat(dumpcap.isAlive()).as(Files.readString(log)).isTrue();
                Path data = Path.of(args[0], "data");
                try (LocalCluster cluster = LocalClusterTest.withoutTestClasses(data)
                                .members(2)
                                .port(PORT)
                                .start();
                        Penstock engine = Penstock.connect(cluster.clientConfig())) {
                    engine.newJob(confidential("private-password"), new JobConfig().setName("private-job"))
                            .join();
                    assertThat(engine.getMap("private-map").keySet().toArray()).hasSize(ITEMS);
                    // This shows that text would be found, and that all before it is recorded.
                    try (Socket plain = new Socket(InetAddress.getLoopbackAddress(), PORT)) {
                        plain.getOutputStream().write(IN_THE_CLEAR.getBytes(ISO_8859_1));
                    }
                    Jobs.await(() -> Files.readString(capture, ISO_8859_1).contains(IN_THE_CLEAR));
                }
                String traffic = Files.readString(capture, ISO_8859_1);
                assertThat(traffic.length()).isGreaterThan(ITEMS * "private-item-".length());
                String secret = Files.readString(data.resolve("secret")).strip();
                for (String text : new String[] {"private-", "penstock", "Penstock", "hazelcast", secret}) {
                    assertThat(traffic.contains(text)).as(text).isFalse();
                }
            } finally {
                dumpcap.destroyForcibly();
            }
        }
    }

    @Test
    void theClustersPortsShowNoPlanItemOrPassword() throws Exception {
        Programs.runInOwnNetwork(Inside.class, directory);
    }
}
