package dev.penstock.engine.checkpoint;

import static org.assertj.core.api.Assertions.assertThat;

import dev.penstock.io.Disk;
import dev.penstock.job.JobStatus;
import dev.penstock.job.Metric;
import dev.penstock.simulation.Rig;
import dev.penstock.simulation.Warnings;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Every release must resume these checkpoints of format 1. If this fails, so would users' upgrades: change the code, never
 * the fixtures. A later format gets fixtures of its own, which {@link #main} writes.
 */
@ExtendWith(Warnings.class)
class FormatOneTest {
    @TempDir
    Path input;

    @ParameterizedTest
    @CsvSource({"heap, 2", "heap, 3", "spilled, 2", "spilled, 1"})
    void resumesToTheOutputOfAnUndisturbedRun(String fixture, int threads) throws IOException {
        Rig restored = new Rig();
        restored.engine.setThreads(threads);
        try (ZipInputStream zip = new ZipInputStream(getClass().getResourceAsStream("format-1-" + fixture + ".zip"))) {
            for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
                Path file = Path.of("/", entry.getName());
                restored.disk.createDirectories(file.getParent());
                try (Disk.Output out = restored.disk.create(file)) {
                    out.write(ByteBuffer.wrap(zip.readAllBytes()));
                }
            }
        }
        Rig undisturbed = new Rig();
        assertThat(finish(restored)).hasSizeGreaterThan(1000).isEqualTo(finish(undisturbed));
        assertThat(restored.job.getMetrics().count("events", Metric.ITEMS_READ)).isEqualTo(28);
    }

    private List<String> finish(Rig rig) throws IOException {
        EveryState job = new EveryState(input);
        job.allowed.set(Integer.MAX_VALUE);
        rig.start(job.pipeline);
        rig.checkpoint();
        rig.advance(60_000);
        rig.job.suspend();
        if (rig.job.getStatus() == JobStatus.FAILED) {
            rig.job.join();
        }
        return rig.lines(EveryState.OUT).stream().sorted().toList();
    }

    /** Writes the fixtures of today's format into a directory. Each holds a whole checkpoint and one of changes. */
    public static void main(String[] args) throws IOException {
        Path input = Files.createTempDirectory("input");
        for (String fixture : List.of("heap", "spilled")) {
            Rig rig = new Rig();
            rig.engine
                    .setMemoryBudget(fixture.equals("heap") ? 1 << 30 : 1)
                    .setSpillDirectory(Path.of("/simulated/spill"));
            EveryState job = new EveryState(input);
            job.allowed.set(30);
            rig.start(job.pipeline);
            rig.checkpoint();
            job.allowed.set(32);
            rig.checkpoint();
            Path file = Path.of(args[0], "format-" + Manifest.FORMAT + "-" + fixture + ".zip");
            try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(file))) {
                for (Path directory : List.of(Rig.JOB_DIRECTORY, EveryState.OUT)) {
                    for (String name : rig.disk.list(directory)) {
                        Path stored = directory.resolve(name);
                        zip.putNextEntry(new ZipEntry(stored.toString().substring(1)));
                        zip.write(rig.disk.read(stored, 0, (int) rig.disk.size(stored)));
                    }
                }
            }
        }
        Files.delete(input.resolve("lines"));
        Files.delete(input);
    }
}
