package dev.penstock.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.penstock.Penstock;
import dev.penstock.job.ClientConfig;
import dev.penstock.job.Job;
import java.io.File;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Members as processes of their own. */
@Tag("long")
class LocalClusterTest {
    private static final long COUNT = 100_000;

    @TempDir
    Path directory;

    /** Members that start quickly and lack the tests' classes, which jobs must therefore ship. */
    static LocalCluster.Builder withoutTestClasses(Path data) throws Exception {
        Path tests = Path.of(
                Jobs.class.getProtectionDomain().getCodeSource().getLocation().toURI());
        List<Path> classPath = Arrays.stream(
                        System.getProperty("java.class.path").split(File.pathSeparator))
                .map(Path::of)
                .filter(entry -> !entry.equals(tests))
                .toList();
        return LocalCluster.builder(data)
                .classPath(classPath)
                .heapMegabytes(256)
                .processors(1)
                .jvmOptions("-XX:TieredStopAtLevel=1");
    }

    /** A JVM that runs one of the tests' classes. */
    static ProcessBuilder java(Class<?> main, Object... arguments) {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                main.getName()));
        Arrays.stream(arguments).map(Object::toString).forEach(command::add);
        return new ProcessBuilder(command).redirectErrorStream(true);
    }

    /** A client that submits a job and ends. */
    static final class Submitter {
        private Submitter() {}

        public static void main(String[] args) {
            Path directory = Path.of(args[1]);
            try (Penstock engine = Penstock.connect(
                    new ClientConfig().addAddress(args[0]).setSecretFile(directory.resolve("data/secret")))) {
                engine.newJob(
                        Jobs.runningCounts(COUNT, directory.resolve("gate"), directory.resolve("out")),
                        Jobs.named("orphan"));
            }
        }
    }

    /** Starts a member, prints its process id and is killed. */
    static final class Parent {
        private Parent() {}

        public static void main(String[] args) throws Exception {
            System.out.println(withoutTestClasses(Path.of(args[0]))
                    .start()
                    .processes()
                    .get(0)
                    .pid());
            Thread.sleep(Long.MAX_VALUE);
        }
    }

    @Test
    void aJobOutlivesItsClientAndAMember() throws Exception {
        List<ProcessHandle> members;
        try (LocalCluster cluster =
                withoutTestClasses(directory.resolve("data")).members(2).start()) {
            members = cluster.processes();
            Process client = java(
                            Submitter.class,
                            cluster.clientConfig().getAddresses().get(0),
                            directory)
                    .start();
            assertThat(client.waitFor())
                    .as(new String(client.getInputStream().readAllBytes(), UTF_8))
                    .isZero();

            try (Penstock engine = Penstock.connect(cluster.clientConfig())) {
                Job job = engine.getJob("orphan");
                Jobs.awaitMoreOutput(directory.resolve("out"));
                members.get(1).destroyForcibly();
                Files.createFile(directory.resolve("gate"));
                job.join();
                assertThat(job.getMetrics().restarts()).isPositive();
            }
        }
        Jobs.assertExactCounts(COUNT, directory.resolve("out"));
        assertThat(members).noneMatch(ProcessHandle::isAlive);
    }

    @Test
    void membersEndWithTheirParent() throws Exception {
        Process parent = java(Parent.class, directory).start();
        try {
            // Java 24 and later first warn of Hazelcast's use of Unsafe.
            ProcessHandle member = parent.inputReader()
                    .lines()
                    .filter(line -> !line.startsWith("WARNING: "))
                    .findFirst()
                    .map(Long::valueOf)
                    .flatMap(ProcessHandle::of)
                    .orElseThrow();
            parent.destroyForcibly();
            // An orphan stays in the process table until someone reaps it, but loses its command.
            Jobs.await(() -> member.info().command().isEmpty());
        } finally {
            parent.destroyForcibly();
        }
    }

    @Test
    void aBusyPortStartsNothing() throws Exception {
        try (ServerSocket busy = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            assertThatIllegalStateException()
                    .isThrownBy(() -> LocalCluster.builder(directory)
                            .port(busy.getLocalPort())
                            .start())
                    .withMessageContainingAll("127.0.0.1:" + busy.getLocalPort(), "in use", "another port");
        }
        assertThat(ProcessHandle.current().children()).isEmpty();
    }

    @Test
    void aMemberThatCannotStartSaysWhyAndLeavesNoProcess() {
        assertThatIllegalStateException()
                .isThrownBy(() -> LocalCluster.builder(directory)
                        .members(2)
                        .jvmOptions("-XX:+NoSuchOption")
                        .detached()
                        .start())
                .withMessageContaining("NoSuchOption");
        assertThat(ProcessHandle.current().children()).isEmpty();
    }
}
