package dev.penstock.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.penstock.aggregate.Aggregates;
import dev.penstock.io.Sinks;
import dev.penstock.io.Sources;
import dev.penstock.job.JobConfig;
import dev.penstock.pipeline.Pipeline;
import dev.penstock.storage.Disk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.LongStream;

/** Jobs and checks that several tests share. */
final class Jobs {
    static final int KEYS = 97;

    private Jobs() {}

    /**
     * Counts the numbers below {@code count} by key, and writes a line for each with the count so far. It reads slowly until
     * the file {@code gate} exists, so that a test decides when it may end.
     */
    static Pipeline runningCounts(long count, Path gate, Path output) {
        String gateName = gate.toString();
        Pipeline pipeline = Pipeline.create();
        pipeline.readFrom(Sources.generate(count, index -> {
                    if (index % 7 == 0 && !Files.exists(Path.of(gateName))) {
                        Thread.sleep(10);
                    }
                    return index;
                }))
                .groupingKey(index -> "key " + index % KEYS)
                .rollingAggregate(Aggregates.counting())
                .map(entry -> entry.getKey() + "=" + entry.getValue())
                .writeTo(Sinks.files(output));
        return pipeline;
    }

    /** Checks that the output of {@link #runningCounts} holds each line once. */
    static void assertExactCounts(long count, Path output) throws IOException {
        List<String> expected = LongStream.range(0, count)
                .mapToObj(i -> "key " + i % KEYS + "=" + (1 + i / KEYS))
                .sorted()
                .toList();
        List<String> actual = lines(output).stream().sorted().toList();
        assertThat(actual.size()).as("lines").isEqualTo(expected.size());
        assertThat(actual.equals(expected))
                .as("the lines are the expected ones")
                .isTrue();
    }

    /** The committed lines in a directory. */
    static List<String> lines(Path directory) throws IOException {
        List<String> lines = new ArrayList<>();
        for (String name : Disk.local().list(directory)) {
            if (!name.startsWith(".")) {
                lines.addAll(Files.readAllLines(directory.resolve(name)));
            }
        }
        return lines;
    }

    static JobConfig named(String name) {
        return new JobConfig().setName(name).setCheckpointInterval(Duration.ofMillis(200));
    }

    /** Waits until more output is committed than there is now. */
    static void awaitMoreOutput(Path output) throws Exception {
        int before = lines(output).size();
        await(() -> lines(output).size() > before);
    }

    /** Waits for a condition, for as long as the test's own time limit allows. */
    static void await(Callable<Boolean> condition) throws Exception {
        while (!condition.call()) {
            Thread.sleep(20);
        }
    }
}
