package dev.penstock.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.penstock.cluster.Members;
import dev.penstock.cluster.net.Addresses;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The commands as a user types them, against members that {@code cluster start} leaves running. */
class ClusterCommandsTest {
    private static final String TICKER = """
            import dev.penstock.Penstock;
            import dev.penstock.io.*;
            import dev.penstock.pipeline.Pipeline;
            import java.nio.file.Path;

            class Ticker {
                record Tick(long number) {}

                public static void main(String[] args) {
                    Pipeline p = Pipeline.create();
                    p.readFrom(TestSources.itemStream(50)).withoutTimestamps()
                     .map(event -> new Tick(event.sequence())).rebalance()
                     .map(tick -> tick.number()).writeTo(Sinks.files(Path.of(args[0])));
                    try (Penstock engine = Penstock.bootstrap()) {
                        engine.newJob(p).join();
                    }
                }
            }
            """;

    @TempDir
    Path directory;

    private Shell.Result run(String line) throws Exception {
        return new Shell(directory).run(line);
    }

    private String succeed(String line) throws Exception {
        Shell.Result result = run(line);
        assertThat(result.status()).as(result.err()).isZero();
        return result.out();
    }

    @AfterEach
    void stopMembers() throws Exception {
        Members.stopOnThisMachine(directory.resolve("data"));
    }

    @Test
    @Tag("long")
    void aSubmittedJobIsControlledByNameAndComesBackWithItsCluster() throws Exception {
        Files.writeString(directory.resolve("Ticker.java"), TICKER);
        String start = "penstock cluster start --members 2 --memory 256m --data data --port " + firstOfTwoFreePorts();
        assertThat(succeed(start)).startsWith("Started 2 members");
        assertThat(run(start).err()).contains("running already");
        assertThat(succeed("penstock cluster status --data data"))
                .startsWith("2 members")
                .contains("pid");

        assertThat(succeed("penstock submit --data data --name 'my \"ticks\"' Ticker.java out"))
                .isEqualTo("Job \"my \"ticks\"\" is RUNNING.\n");
        assertThat(succeed("penstock restart --data data 'my \"ticks\"'")).contains("RUNNING");
        assertThat(succeed("penstock cluster stop --data data")).isEqualTo("Stopped 2 members.\n");
        succeed(start);
        assertThat(succeed("penstock suspend --data data 'my \"ticks\"'")).contains("SUSPENDED");
        assertThat(succeed("penstock jobs --json --data data")).contains("\"my \\\"ticks\\\"\"", "\"SUSPENDED\"");
        assertThat(succeed("penstock resume --data data 'my \"ticks\"'")).contains("RUNNING");
        assertThat(succeed("penstock cancel --data data 'my \"ticks\"'")).contains("CANCELLED");
        assertThat(succeed("penstock jobs --data data")).startsWith("NAME").contains("CANCELLED");
        assertThat(run("penstock cancel --data data other").err()).contains("No job has the name or id \"other\"");

        List<Long> ticks =
                succeed("cat out/*").lines().map(Long::valueOf).sorted().toList();
        assertThat(ticks).isNotEmpty().doesNotHaveDuplicates().startsWith(0L);
    }

    private static int firstOfTwoFreePorts() throws IOException {
        while (true) {
            int port = Addresses.toListenOn(Addresses.freeOnLoopback(1).get(0)).getPort();
            if (catchThrowable(() -> Addresses.toListenOn("127.0.0.1:" + (port + 1))) == null) {
                return port;
            }
        }
    }

    @Test
    void aClusterThatIsNotThereIsReportedInOneLine() throws Exception {
        Shell.Result result = run("penstock jobs --data data");
        assertThat(result.status()).isOne();
        assertThat(result.err())
                .startsWith("penstock: No member runs with the data directory")
                .hasLineCount(1);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "jobs",
                "cluster start --data data --memory lots",
                "cluster start --data data --members 0",
                "member --data data --bind a:b"
            })
    void wrongUsageStartsNothing(String command) throws Exception {
        assertThat(run("penstock " + command).status()).isEqualTo(2);
        assertThat(directory.resolve("data")).doesNotExist();
    }
}
