package dev.penstock.engine.checkpoint;

import static org.assertj.core.api.Assertions.assertThat;

import dev.penstock.job.JobStatus;
import dev.penstock.job.Metric;
import dev.penstock.simulation.DiskImages;
import dev.penstock.simulation.Rig;
import dev.penstock.simulation.Warnings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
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
        DiskImages.load(getClass().getResourceAsStream("format-1-" + fixture + ".zip"), restored.disk);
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
            DiskImages.save(rig.disk, List.of(Rig.JOB_DIRECTORY, EveryState.OUT), file);
        }
        Files.delete(input.resolve("lines"));
        Files.delete(input);
    }
}
