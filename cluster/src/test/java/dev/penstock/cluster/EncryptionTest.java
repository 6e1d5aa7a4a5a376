package dev.penstock.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.penstock.Penstock;
import dev.penstock.cluster.client.ClusterHost;
import dev.penstock.cluster.client.HostProvider;
import dev.penstock.cluster.net.Addresses;
import dev.penstock.job.ClientConfig;
import dev.penstock.job.Job;
import dev.penstock.job.TlsConfig;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.Security;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What happens on a connection after its handshake. */
@SuppressWarnings("CheckReturnValue") // A connection that breaks is what these tests are about.
class EncryptionTest {
    @TempDir
    Path directory;

    private static byte[] randomBytes(Random random, int count) {
        byte[] bytes = new byte[count];
        random.nextBytes(bytes);
        return bytes;
    }

    @Test
    void valuesOfAnySizeArriveWhole() {
        Random random = new Random(1);
        try (Penstock engine = TwoMembers.connect()) {
            Map<Integer, byte[]> map = engine.getMap("sizes");
            for (int power = 0; power <= 22; power++) {
                byte[] value = randomBytes(random, (1 << power) - random.nextInt(2 + power * power) % (1 << power));
                map.put(power, value);
                assertThat(map.remove(power)).isEqualTo(value);
            }
        }
    }

    /** Passes a client's connections on to the test's member, and changes one bit far into one direction. */
    private static final class Garbler implements AutoCloseable {
        private static final int ALTERED_BYTE = 100_000;

        final ServerSocket server = new ServerSocket(0, 5, InetAddress.getLoopbackAddress());
        final CountDownLatch alteredConnectionClosed = new CountDownLatch(1);

        Garbler(Member member, boolean towardsMember) throws IOException {
            int port = Integer.parseInt(member.address().replaceFirst(".*:", ""));
            new Thread(() -> catchThrowable(() -> {
                        while (true) {
                            Socket client = server.accept();
                            Socket called = new Socket(server.getInetAddress(), port);
                            new Thread(() -> pass(client, called, towardsMember)).start();
                            new Thread(() -> pass(called, client, !towardsMember)).start();
                        }
                    }))
                    .start();
        }

        private void pass(Socket from, Socket to, boolean alters) {
            byte[] buffer = new byte[8192];
            long passed = 0;
            try (from;
                    to) {
                for (int count; (count = from.getInputStream().read(buffer)) > 0; passed += count) {
                    if (alters && passed <= ALTERED_BYTE && ALTERED_BYTE < passed + count) {
                        buffer[(int) (ALTERED_BYTE - passed)] ^= 1;
                    }
                    to.getOutputStream().write(buffer, 0, count);
                }
            } catch (IOException e) {
                // One end has hung up.
            }
            if (alters && passed + buffer.length > ALTERED_BYTE) {
                alteredConnectionClosed.countDown();
            }
        }

        @Override
        public void close() throws IOException {
            server.close();
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void anAlteredByteEndsTheConnectionAndTheClientComesBack(boolean towardsMember) throws Exception {
        byte[] value = randomBytes(new Random(2), 300_000);
        try (Member member = Member.start(TwoMembers.member(directory));
                Garbler garbler = new Garbler(member, towardsMember);
                Penstock engine = Penstock.connect(new ClientConfig()
                        .addAddress("127.0.0.1:" + garbler.server.getLocalPort())
                        .setSecretFile(directory.resolve("secret")))) {
            Map<String, byte[]> map = engine.getMap("m");
            if (towardsMember) {
                assertThat(catchThrowable(() -> map.put("key", value))).isNotNull();
            } else {
                map.put("key", value);
                byte[][] read = {value};
                catchThrowable(() -> read[0] = map.get("key")); // Hazelcast may repeat a read by itself.
                assertThat(read[0]).isEqualTo(value);
            }
            garbler.alteredConnectionClosed.await();
            Jobs.await(() -> catchThrowable(map::size) == null);
            assertThat(map.get("key")).isEqualTo(towardsMember ? null : value);
        }
    }

    @Test
    @Tag("long")
    void memberProcessesUseTheUsersCertificates() throws Exception {
        TlsConfig tls = Authority.create(directory.resolve("ca")).issue("all", "rsa:2048");
        try (LocalCluster cluster = LocalClusterTest.withoutTestClasses(directory.resolve("data"))
                        .members(2)
                        .tls(tls)
                        .start();
                ClusterHost host = new HostProvider().connect(cluster.clientConfig())) {
            assertThat(host.members()).hasSize(2);
            assertThatIllegalStateException()
                    .isThrownBy(() -> Penstock.connect(cluster.clientConfig().setTls(new TlsConfig())))
                    .withMessageContaining("showed no certificate");
        }
    }

    /** Runs in a JVM whose keys wear out after 64 KiB, and not after 128 GiB. */
    static final class WithShortLivedKeys {
        private static final long COUNT = 500_000;

        private WithShortLivedKeys() {}

        public static void main(String[] args) throws Exception {
            Security.setProperty("jdk.tls.keyLimits", "AES/GCM/NoPadding KeyUpdate 2^16");
            System.setProperty("javax.net.debug", "ssl:handshake");
            Path data = Path.of(args[0], "data");
            Path out = Path.of(args[0], "out");
            List<String> addresses = Addresses.freeOnLoopback(2);
            try (Member first = Member.start(new MemberConfig(data).setAddress(addresses.get(0)));
                    Member second = Member.start(
                            new MemberConfig(data).setAddress(addresses.get(1)).addMember(first.address()));
                    Penstock engine = Penstock.connect(second.clientConfig())) {
                Job job = engine.newJob(Jobs.runningCounts(COUNT, Files.createFile(Path.of(args[0], "gate")), out));
                byte[] value = randomBytes(new Random(3), 2_000_000);
                engine.getMap("m").put("key", value);
                assertThat(engine.getMap("m").get("key")).isEqualTo(value);
                job.join();
                assertThat(job.getMetrics().restarts()).isZero();
                Jobs.assertExactCounts(COUNT, out);
            }
        }
    }

    @Test
    @Tag("long")
    void trafficGoesOnThroughKeyUpdates() throws Exception {
        String log = Programs.run(LocalClusterTest.java(WithShortLivedKeys.class, directory));
        assertThat(log.lines()
                        .filter(line -> line.contains("Consuming KeyUpdate"))
                        .count())
                .isGreaterThan(100);
    }
}
