package dev.penstock.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.penstock.dashboard.JobView;
import dev.penstock.job.JobStatus;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the command shows of running jobs, and what it does when it is stopped. */
class WatchingTest {
    private static final String IMPORTS = """
            import dev.penstock.*;
            import dev.penstock.io.*;
            import dev.penstock.job.*;
            import dev.penstock.pipeline.*;
            import java.net.*;
            import java.nio.file.*;
            """;

    @TempDir
    Path directory;

    private void writeProgram(String main) throws IOException {
        Files.writeString(
                directory.resolve("Program.java"),
                IMPORTS + "class Program { public static void main(String[] args) throws Exception {" + main + "}}");
    }

    @Test
    void signalSuspendsTheJobAndTheNextRunGoesOn() throws Exception {
        writeProgram("""
                Pipeline p = Pipeline.create();
                p.readFrom(Sources.generate(3000, i -> i)).setParallelism(1).writeTo(Sinks.forEach(i -> {
                    System.out.println(i);
                    if (i == 10) {
                        new ProcessBuilder("sh", "-c", "kill " + ProcessHandle.current().pid()).start().waitFor();
                    }
                    Thread.sleep(args.length > 0 && i >= 10 ? 20 : 0);
                }));
                Penstock.embedded()
                        .newJob(p, new JobConfig().setName("count").setCheckpointDirectory(Path.of("state")))
                        .join();
                """);

        Shell.Result first = new Shell(directory).run("penstock run Program.java slowly");
        Shell.Result second = new Shell(directory).run("penstock run Program.java");

        assertThat(first.err()).contains("job \"count\" is SUSPENDED");
        assertThat(second.status()).isZero();
        assertThat(second.out()).isNotEmpty();
        assertThat((first.out() + second.out()).lines())
                .containsExactlyElementsOf(
                        IntStream.range(0, 3000).mapToObj(Integer::toString).toList());
    }

    @Test
    void uiServesTheProgramsJobsAndTheBarMakesWayForItsOutput() throws Exception {
        int port;
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        writeProgram("""
                Pipeline p = Pipeline.create();
                p.readFrom(Sources.generate(100, i -> i)).setParallelism(1).writeTo(Sinks.forEach(i -> {
                    while (i == 50 && !Files.exists(Path.of("seen"))) Thread.sleep(10);
                }));
                try (Penstock engine = Penstock.bootstrap()) {
                    engine.newJob(p, new JobConfig().setName("half")).join();
                }
                URLConnection jobs = URI.create(args[0]).toURL().openConnection();
                jobs.setRequestProperty("Authorization", "Bearer " + System.getenv("PENSTOCK_UI_TOKEN"));
                System.err.println(new String(jobs.getInputStream().readAllBytes()));
                """);

        Shell.Result result = new Shell(directory)
                .with("PENSTOCK_UI_TOKEN", "0123456789abcdef")
                .with("JAVA_OPTS", "-Dpenstock.terminal=true")
                .run("(penstock run --ui-port " + port + " Program.java http://127.0.0.1:" + port + "/api/jobs 2>err;"
                        + " touch over) & until grep -qs '% ' err || [ -e over ]; do sleep 0.1; done;"
                        + " touch seen; wait; cat err");

        assertThat(result.out())
                .contains("Penstock dashboard: http://127.0.0.1:" + port + "/#token=0123456789abcdef")
                .containsPattern("░ \\d+%  \\d+ read")
                .containsPattern("\r\033\\[K\\[\\{\"id\":\"\\w+\",\"name\":\"half\",\"status\":\"COMPLETED\"");
    }

    @Test
    void barShowsRateAndTimeLeft() {
        JobView.Summary job =
                new JobView.Summary("1", "job", JobStatus.RUNNING, true, false, 0, 12_340_000, 0, 2500, 0, 0.25, 3725L);

        assertThat(ProgressBar.text(job)).isEqualTo("██████░░░░░░░░░░░░░░░░░░ 25%  12.3M read  2.5K/s  1:02:05 left");
    }

    @Test
    void bashCompletesCommandsOptionsAndExamples() throws Exception {
        Shell.Result result = new Shell(directory).run("""
                penstock completion > script; bash -c '. ./script
                for COMP_LINE in "penstock sub" "penstock run --ui-p" "penstock example wordc"; do
                  COMP_WORDS=($COMP_LINE); COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
                  _complete_penstock; echo $COMPREPLY
                done'""");

        assertThat(result.out().lines()).containsExactly("submit", "--ui-port", "wordcount");
    }
}
