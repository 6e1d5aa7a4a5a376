package dev.penstock.engine.memory;

import static org.assertj.core.api.Assertions.assertThat;

import dev.penstock.Penstock;
import dev.penstock.aggregate.Aggregates;
import dev.penstock.io.Sinks;
import dev.penstock.io.Sources;
import dev.penstock.job.Job;
import dev.penstock.job.JobConfig;
import dev.penstock.job.JobFailedException;
import dev.penstock.job.Metric;
import dev.penstock.pipeline.Pipeline;
import dev.penstock.pipeline.Stage;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Jobs in a JVM whose heap they fill. */
@Timeout(60)
class FullHeapTest {
    private static final long KEYS = 150_000;

    @TempDir
    Path directory;

    @Test
    void stateThatOutgrowsTheHeapFailsWithItsStageNamedAndResumesInALargerOne() throws Exception {
        assertThat(SmallHeap.run(directory, List.of("-Xmx64m"), FullHeapTest.class, "state"))
                .containsPattern("hold most are \"notes\" \\(about \\d\\d MB\\), \"counts\"")
                .contains("last checkpoint", "-Xmx");

        String resumed = SmallHeap.run(directory, List.of("-Xmx512m"), FullHeapTest.class, "state");
        assertThat(Long.parseLong(
                        resumed.substring(resumed.indexOf("read ") + 5).strip()))
                .isBetween(1L, KEYS - 1);
    }

    /** With no checkpoints there is no large allocation that could come before the warning. */
    @Test
    void theJobFailsBeforeTheHeapRunsOut() throws Exception {
        assertThat(SmallHeap.run(directory, List.of("-Xmx64m"), FullHeapTest.class, "unsaved state"))
                .contains("about to outgrow the heap", "hold most are \"notes\"");
    }

    @Tag("long")
    @ParameterizedTest
    @ValueSource(strings = {"-XX:+UseG1GC", "-XX:+UseParallelGC", "-XX:+UseSerialGC"})
    void everyCollectorIsWatched(String collector) throws Exception {
        assertThat(SmallHeap.run(directory, List.of("-Xmx128m", collector), FullHeapTest.class, "sort"))
                .contains("read " + KEYS);
        assertThat(SmallHeap.run(directory, List.of("-Xmx64m", collector), FullHeapTest.class, "state"))
                .contains("hold most are \"notes\"");
    }

    @Test
    void aSortSpillsEarlyWhenTheProgramHasTakenTheHeap() throws Exception {
        assertThat(SmallHeap.run(directory, List.of("-Xmx128m"), FullHeapTest.class, "sort"))
                .contains("read " + KEYS);
    }

    public static void main(String[] args) {
        Pipeline pipeline = Pipeline.create();
        JobConfig config = new JobConfig();
        List<byte[]> ballast = new ArrayList<>();
        Stage<Long> keys = pipeline.readFrom(Sources.generate(KEYS, index -> index));
        if (args[0].equals("sort")) {
            IntStream.range(0, 8200).forEach(piece -> ballast.add(new byte[10_000]));
            keys.map(key -> key + " ".repeat(500))
                    .sort(Comparator.naturalOrder())
                    .writeTo(Sinks.noop());
        } else {
            if (args[0].equals("state")) {
                config.setName("job")
                        .setCheckpointDirectory(Path.of(System.getProperty("java.io.tmpdir")))
                        .setCheckpointInterval(Duration.ofMillis(20));
            }
            keys.groupingKey(key -> key % 100)
                    .rollingAggregate(Aggregates.counting())
                    .setName("counts")
                    .writeTo(Sinks.noop());
            keys.map(key -> Map.entry(
                            key,
                            Collections.nCopies(30, key).stream()
                                    .map(Object::toString)
                                    .toList()))
                    .groupingKey(Map.Entry::getKey)
                    .rollingAggregate(Aggregates.toList())
                    .setName("notes")
                    .writeTo(Sinks.noop());
        }
        try (Penstock engine = Penstock.embedded()) {
            Job job = engine.newJob(pipeline, config);
            job.join();
            System.out.println(ballast.size() + " pieces of ballast; read "
                    + job.getMetrics().total(Metric.ITEMS_READ));
        } catch (JobFailedException e) {
            System.out.println(e.getMessage());
        }
    }
}
