package dev.penstock.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.penstock.Penstock;
import dev.penstock.io.Sinks;
import dev.penstock.io.Sources;
import dev.penstock.pipeline.Pipeline;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs a cluster in a network namespace that has only loopback, where the kernel counts each packet that has no route. */
@Tag("long")
class LoopbackOnlyTest {
    @TempDir
    Path directory;

    /** Runs in the namespace. */
    static final class Inside {
        private Inside() {}

        public static void main(String[] args) throws Exception {
            // While loopback is down, even it has no route, which shows that attempts are counted.
            assertThatThrownBy(() -> new java.net.Socket(java.net.InetAddress.getLoopbackAddress(), 1).close())
                    .isInstanceOf(IOException.class);
            long before = attemptsWithoutRoute();
            assertThat(before).isPositive();
            Programs.run("ip link set lo up");

            try (LocalCluster cluster = LocalClusterTest.withoutTestClasses(Path.of(args[0]))
                            .members(2)
                            .start();
                    Penstock engine = Penstock.connect(cluster.clientConfig())) {
                Pipeline pipeline = Pipeline.create();
                pipeline.readFrom(Sources.generate(1000, index -> Map.entry(index, index)))
                        .writeTo(Sinks.map("m", cluster.clientConfig()));
                engine.newJob(pipeline).join();
                assertThat(engine.getMap("m").size()).isEqualTo(1000);
                Thread.sleep(12_000); // Members look for other clusters every five seconds.
                assertThat(listeners()).hasSize(2).allMatch(address -> address.matches(".*0100007F:\\w+"));
                assertThat(sockets("udp")).isEmpty();
            }
            assertThat(attemptsWithoutRoute()).isEqualTo(before);
        }

        private static long attemptsWithoutRoute() throws IOException {
            List<String> ip = Files.readAllLines(Path.of("/proc/net/snmp"));
            long count = Long.parseLong(
                    ip.get(1).split(" ", -1)[List.of(ip.get(0).split(" ", -1)).indexOf("OutNoRoutes")]);
            Path six = Path.of("/proc/net/snmp6");
            for (String line : Files.exists(six) ? Files.readAllLines(six) : List.<String>of()) {
                count += line.startsWith("Ip6OutNoRoutes") ? Long.parseLong(line.replaceFirst("\\S+\\s+", "")) : 0;
            }
            return count;
        }

        private static List<String> listeners() throws IOException {
            return sockets("tcp").stream()
                    .filter(socket -> socket[3].equals("0A"))
                    .map(socket -> socket[1])
                    .toList();
        }

        private static List<String[]> sockets(String protocol) throws IOException {
            List<String[]> sockets = new ArrayList<>();
            for (Path table : List.of(Path.of("/proc/net", protocol), Path.of("/proc/net", protocol + "6"))) {
                if (Files.exists(table)) {
                    Files.readAllLines(table).stream()
                            .skip(1)
                            .forEach(line -> sockets.add(line.strip().split("\\s+", -1)));
                }
            }
            return sockets;
        }
    }

    @Test
    void membersAndClientsReachForNoOtherAddress() throws Exception {
        Programs.runInOwnNetwork(Inside.class, directory);
    }
}
