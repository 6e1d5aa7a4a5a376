package dev.penstock.mapreduce;

import static org.assertj.core.api.Assertions.assertThat;

import dev.penstock.Penstock;
import dev.penstock.cluster.LocalCluster;
import dev.penstock.job.JobConfig;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Map-reduce jobs in processes of their own. */
@Tag("long")
class ProcessesTest {
    private static final int SUB_TASKS = 100_000;

    /** Prints each sub-task that it runs, and then whether the results were right. */
    public static void main(String[] args) {
        try (Penstock engine = Penstock.embedded()) {
            List<Long> results = MapReduceJob.<Long>of(
                            (job, tasks) ->
                                    IntStream.range(0, SUB_TASKS).forEach(i -> tasks.addRangeTask("at " + i, i, i)),
                            (job, task) -> {
                                LockSupport.parkNanos(100_000);
                                System.out.println(task.index());
                                return (Long) task.props().get("start");
                            })
                    .setConcurrency(2)
                    .run(engine, new JobConfig().setName("job").setCheckpointDirectory(Path.of(args[0])));
            System.out.println(
                    results.equals(LongStream.range(0, SUB_TASKS).boxed().toList()) ? "right" : "wrong");
        }
    }

    @Test
    void jobKilledHalfwayReturnsEveryResultOnceAndInOrder(@TempDir Path directory) throws Exception {
        ProcessBuilder builder = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-cp",
                        System.getProperty("java.class.path"),
                        getClass().getName(),
                        directory.toString())
                .redirectError(ProcessBuilder.Redirect.INHERIT);
        Process first = builder.start();
        try {
            assertThat(first.inputReader().lines().limit(SUB_TASKS / 2)).hasSize(SUB_TASKS / 2);
        } finally {
            first.destroyForcibly().waitFor();
        }
        List<String> second = builder.start().inputReader().lines().toList();
        assertThat(second.get(second.size() - 1)).isEqualTo("right");
        assertThat(second.size()).isBetween(1000, SUB_TASKS - 1000);
    }

    @Test
    void jobsInJavaAndInJavaScriptRunOnACluster(@TempDir Path directory) throws Exception {
        Path script = Files.writeString(directory.resolve("job.js"), """
                function map(job, list) { for (let i = 0; i < 3; i++) list.addSinglePropertyTask('t', 'n', i); }
                function reduce(job, task) { return {n: job.services.twice(task.props.n)}; }
                """);
        try (LocalCluster cluster = LocalCluster.builder(directory.resolve("data"))
                        .members(2)
                        .start();
                Penstock engine = Penstock.connect(cluster.clientConfig())) {
            List<Long> processes = MapReduceJob.<Long>of(
                            (job, tasks) -> IntStream.range(0, 40).forEach(i -> tasks.addTask("t", Map.of())),
                            (job, task) -> ProcessHandle.current().pid())
                    .run(engine, new JobConfig());
            assertThat(processes).hasSize(40);
            assertThat(Set.copyOf(processes))
                    .hasSize(2)
                    .doesNotContain(ProcessHandle.current().pid());
            assertThat(MapReduceJob.script(script)
                            .addService("twice", args -> 2 * (Long) args.get(0))
                            .run(engine, new JobConfig()))
                    .hasToString("[{n=0}, {n=2}, {n=4}]");
        }
    }
}
