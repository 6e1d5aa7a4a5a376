package dev.penstock.servers;

import dev.penstock.job.Job;
import dev.penstock.job.JobConfig;
import dev.penstock.job.JobStatus;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;

/** What tests of jobs against a server have in common. */
public final class Jobs {
    private static final Duration PATIENCE = Duration.ofSeconds(60);

    private Jobs() {}

    /** The configuration of a job that keeps its checkpoints under {@code directory}. */
    public static JobConfig checkpoints(Path directory, long intervalMillis) {
        return new JobConfig()
                .setName("job")
                .setCheckpointDirectory(directory.resolve("state"))
                .setCheckpointInterval(Duration.ofMillis(intervalMillis));
    }

    /** Waits for a condition. If the job fails first, this throws its failure. */
    public static void await(Job job, Callable<Boolean> condition) throws Exception {
        await(() -> {
            if (job.getStatus() == JobStatus.FAILED) {
                job.join();
            }
            return condition.call();
        });
    }

    /** Waits for a condition, for a minute at most. */
    public static void await(Callable<Boolean> condition) throws Exception {
        long startNanos = System.nanoTime();
        while (!condition.call()) {
            if (System.nanoTime() - startNanos > PATIENCE.toNanos()) {
                throw new AssertionError("The condition did not come true within " + PATIENCE);
            }
            Thread.sleep(20);
        }
    }

    /** The committed lines in a file sink's directory. */
    public static List<String> lines(Path directory) throws IOException {
        List<String> lines = new ArrayList<>();
        try (DirectoryStream<Path> parts = Files.newDirectoryStream(directory, "part-*")) {
            for (Path part : parts) {
                lines.addAll(Files.readAllLines(part));
            }
        }
        return lines;
    }

    /** Runs a class in a process of its own, whose messages go to this one's. It is killed when this one exits. */
    public static Process startJava(List<String> flags, Class<?> main, String... arguments) throws IOException {
        return startJava(System.getProperty("java.class.path"), flags, main, arguments);
    }

    /** The same with another class path. */
    public static Process startJava(String classPath, List<String> flags, Class<?> main, String... arguments)
            throws IOException {
        Process process = new ProcessBuilder(Home.java(classPath, flags, main.getName(), arguments))
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        Home.closeAtExit(process::destroyForcibly);
        return process;
    }
}
