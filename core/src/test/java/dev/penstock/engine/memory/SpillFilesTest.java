package dev.penstock.engine.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.penstock.Penstock;
import dev.penstock.aggregate.Aggregates;
import dev.penstock.engine.job.LocalHost;
import dev.penstock.engine.seeded.SeededScheduler;
import dev.penstock.engine.seeded.SimulatedDisk;
import dev.penstock.io.Sinks;
import dev.penstock.io.Sources;
import dev.penstock.job.EngineConfig;
import dev.penstock.job.Job;
import dev.penstock.job.JobConfig;
import dev.penstock.job.Metric;
import dev.penstock.pipeline.KeyedStage;
import dev.penstock.pipeline.Pipeline;
import dev.penstock.pipeline.Stage;
import dev.penstock.plan.Plan;
import dev.penstock.simulation.Ledger;
import dev.penstock.simulation.Warnings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

@ExtendWith(Warnings.class)
class SpillFilesTest {
    private static final Path SPILL = Path.of("/simulated/spill");
    private static final Path CHECKPOINTS = Path.of("/simulated/checkpoints");
    private static final int ITEMS = 20_000;

    private final SimulatedDisk disk = new SimulatedDisk(1);
    private final Ledger<String> ledger = new Ledger<>();
    private SeededScheduler scheduler;

    private LocalHost host(int threads) {
        scheduler = new SeededScheduler(threads, 0);
        return new LocalHost(
                new EngineConfig().setThreads(threads).setMemoryBudget(100_000).setSpillDirectory(SPILL),
                scheduler,
                disk);
    }

    /** Every operator that spills, one behind the other. Each line takes about 100 bytes on disk. */
    private Plan plan() {
        Pipeline pipeline = Pipeline.create();
        Stage<Long> numbers = pipeline.readFrom(Sources.generate(ITEMS, index -> index));
        KeyedStage<Long, Map.Entry<Long, Long>> counts =
                numbers.groupingKey(n -> n / 2).aggregate(Aggregates.counting()).groupingKey(Map.Entry::getKey);
        numbers.map(n -> line(n / 2))
                .distinct()
                .groupingKey(line -> Long.valueOf(line.strip()))
                .join(counts, (line, count) -> line + count.getValue())
                .sort(Comparator.naturalOrder())
                .writeTo(ledger.sink());
        return pipeline.toPlan();
    }

    private static String line(long number) {
        return String.format("%100d", number);
    }

    private static JobConfig checkpointed() {
        return new JobConfig()
                .setName("job")
                .setCheckpointDirectory(CHECKPOINTS)
                .setCheckpointInterval(Duration.ofMillis(1));
    }

    private List<String> spillFiles() throws IOException {
        List<String> directories = disk.list(SPILL);
        return directories.isEmpty() ? List.of() : disk.list(SPILL.resolve(directories.get(0)));
    }

    private void runUntilRead(Job job, long items) {
        for (int step = 0; job.getMetrics().total(Metric.ITEMS_READ) < items; step++) {
            scheduler.advance(step % 50 == 0 ? 1 : 0);
            assertThat(job.getStatus().isTerminal()).isFalse();
            scheduler.step();
        }
    }

    private List<Path> copies() throws IOException {
        Path job = CHECKPOINTS.resolve("job");
        return disk.list(job).stream()
                .filter(name -> name.matches("data-\\d+-\\d+-\\d+"))
                .map(job::resolve)
                .toList();
    }

    @Test
    void aSpillingJobResumesAtAnyParallelismAndCopiesEachFileOnce() throws IOException {
        List<Path> earlier = List.of();
        for (int threads : new int[] {2, 5, 1}) {
            try (LocalHost host = host(threads)) {
                Job job = host.submit(plan(), checkpointed());
                runUntilRead(job, ITEMS / 6);
                job.suspend();
            }
            assertThat(copies()).containsAll(earlier).hasSizeGreaterThan(earlier.size());
            assertThat(spillFiles()).isEmpty();
            earlier = copies();
        }
        try (LocalHost host = host(3)) {
            host.submit(plan(), checkpointed()).join();
        }

        assertThat(ledger.items())
                .isEqualTo(LongStream.range(0, ITEMS / 2)
                        .mapToObj(n -> line(n) + 2)
                        .toList());
        assertThat(copies()).isEmpty();
    }

    @Test
    void aDamagedCopyIsNamed() throws IOException {
        try (LocalHost host = host(2)) {
            Job job = host.submit(plan(), checkpointed());
            runUntilRead(job, ITEMS / 2);
            job.suspend();
            Path copy = copies().get(0);
            disk.corrupt(copy, 0);
            job.resume();

            assertThatThrownBy(job::join).hasMessageContaining(copy + " is damaged");
        }
    }

    @Test
    void aFullDiskFailsTheJobWithTheDirectoryNamedAndIsEmptied() throws IOException {
        disk.setCapacity(300_000);
        try (LocalHost host = host(2)) {
            assertThatThrownBy(host.submit(plan(), new JobConfig())::join)
                    .hasMessageContainingAll("Cannot spill to " + SPILL, "No space left", "setSpillDirectory");
            assertThat(spillFiles()).isEmpty();
        }
    }

    @Test
    void theNextEngineRemovesTheFilesOfADeadOneAndNotOfALiveOne() throws IOException {
        runUntilRead(host(2).submit(plan(), new JobConfig()), ITEMS / 2);
        List<String> files = spillFiles();
        assertThat(files).hasSizeGreaterThan(1);

        host(1).close();
        assertThat(spillFiles()).isEqualTo(files);

        disk.kill();
        host(1).close();
        assertThat(spillFiles()).isEmpty();
    }

    @Test
    void aJobThatFitsNeverTouchesTheDirectory() {
        disk.setReadOnly(true);
        Pipeline pipeline = Pipeline.create();
        pipeline.readFrom(Sources.items(List.of(3, 1, 3)))
                .distinct()
                .sort(Comparator.naturalOrder())
                .writeTo(Sinks.list("out"));
        try (LocalHost host = host(2)) {
            host.submit(pipeline.toPlan(), new JobConfig()).join();
            assertThat(host.list("out")).containsExactly(1, 3);
        }
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void onlyTheUserCanReadTheFiles(@TempDir Path directory) {
        Stage<String> permissions = Pipeline.create()
                .readFrom(Sources.generate(ITEMS, SpillFilesTest::line))
                .sort(Comparator.naturalOrder())
                .filter(line(0)::equals)
                .flatMap(first -> {
                    try (Stream<Path> paths = Files.walk(directory)) {
                        return paths.filter(Files::isRegularFile).toList();
                    }
                })
                .map(file ->
                        Files.exists(file) ? PosixFilePermissions.toString(Files.getPosixFilePermissions(file)) : null);

        try (Penstock engine =
                Penstock.embedded(new EngineConfig().setMemoryBudget(100_000).setSpillDirectory(directory))) {
            assertThat(engine.collect(permissions)).containsOnly("rw-------");
        }
    }
}
