package dev.penstock.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.penstock.cluster.client.ClusterHost;
import dev.penstock.cluster.client.HostProvider;
import dev.penstock.job.ClientConfig;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Three members, each in a network namespace of its own. A fourth has the client, and the bridge that joins them. */
@Tag("long")
class NetworkCutTest {
    @TempDir
    Path directory;

    /** Runs beside the bridge. */
    static final class Inside {
        private static final long COUNT = 1_000_000;
        private static final List<String> HOSTS = List.of("10.9.0.1", "10.9.0.2", "10.9.0.3");

        private final Path directory;
        private final List<Process> processes = new ArrayList<>();

        private Inside(Path directory) {
            this.directory = directory;
        }

        public static void main(String[] args) throws Exception {
            Inside test = new Inside(Path.of(args[0]));
            try {
                test.cutAndMend(Integer.parseInt(args[1]));
            } finally {
                test.processes.forEach(Process::destroyForcibly);
            }
        }

        private void cutAndMend(int age) throws Exception {
            Programs.run("ip link set lo up");
            Programs.run("ip link add hub up type bridge");
            Programs.run("ip address add 10.9.0.100/24 dev hub");
            for (int member = 0; member < HOSTS.size(); member++) {
                start(member);
                awaitMembers(member, member + 1);
            }
            Path out = directory.resolve("out");
            try (ClusterHost host = connect(0)) {
                host.submit(
                        Jobs.runningCounts(COUNT, directory.resolve("gate"), out)
                                .toPlan(),
                        Jobs.named("cut"));
            }
            Jobs.awaitMoreOutput(out);

            Programs.run("ip link set cable" + age + " nomaster");
            awaitMembers(1, 2);
            Jobs.awaitMoreOutput(out);
            Programs.run("ip link set cable" + age + " master hub");
            awaitMembers(age, 3);
            Jobs.awaitMoreOutput(out);

            Files.createFile(directory.resolve("gate"));
            try (ClusterHost host = connect(age)) {
                host.jobs().get(0).join();
                assertThat(host.jobs().get(0).getMetrics().restarts()).isPositive();
            }
            Jobs.assertExactCounts(COUNT, out);
        }

        /** The namespace and the member both last until this process closes their input. */
        private void start(int member) throws Exception {
            Process namespace = new ProcessBuilder("unshare", "--net", "sh", "-c", "echo && exec cat").start();
            processes.add(namespace);
            assertThat(namespace.getInputStream().read()).isEqualTo('\n');
            String enter = "nsenter --net --target " + namespace.pid() + " ";
            Programs.run(
                    "ip link add cable" + member + " up master hub type veth peer name eth0 netns " + namespace.pid());
            Programs.run(enter + "ip address add " + HOSTS.get(member) + "/24 dev eth0");
            Programs.run(enter + "ip link set eth0 up");
            Programs.run(enter + "ip link set lo up");
            String all = String.join(",", HOSTS);
            ProcessBuilder java = LocalClusterTest.java(
                    MemberProcess.class, directory.resolve("data"), HOSTS.get(member), all, "PT6S", true, "", "", "");
            java.command().addAll(0, List.of(enter.strip().split(" ", -1)));
            processes.add(java.redirectOutput(Redirect.INHERIT).start());
        }

        private ClusterHost connect(int member) {
            return new HostProvider()
                    .connect(new ClientConfig()
                            .addAddress(HOSTS.get(member))
                            .setSecretFile(directory.resolve("data/secret")));
        }

        private void awaitMembers(int asked, int count) throws Exception {
            while (catchThrowable(() -> {
                        try (ClusterHost host = connect(asked)) {
                            assertThat(host.members()).hasSize(count);
                        }
                    })
                    != null) {
                Thread.sleep(1000);
            }
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 2})
    void aMemberIsCutOffAndReconnectsWithExactOutput(int age) throws Exception {
        Programs.runInOwnNetwork(Inside.class, directory, age);
    }
}
