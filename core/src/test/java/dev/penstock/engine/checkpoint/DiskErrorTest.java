package dev.penstock.engine.checkpoint;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.penstock.io.FileSink;
import dev.penstock.io.Sinks;
import dev.penstock.io.Sources;
import dev.penstock.job.JobConfig;
import dev.penstock.job.JobStatus;
import dev.penstock.pipeline.Pipeline;
import dev.penstock.pipeline.Stage;
import dev.penstock.simulation.FailingDisk;
import dev.penstock.simulation.FailingDisk.Manner;
import dev.penstock.simulation.Rig;
import dev.penstock.simulation.Warnings;
import dev.penstock.storage.Disk;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A call that the file system fails is never taken for an answer. */
@ExtendWith(Warnings.class)
class DiskErrorTest {
    private static final Path PARTS = Path.of("/simulated/parts");
    private static final Path OPEN_PARTS = Path.of("/simulated/open");
    private static final Path SINGLE = Path.of("/simulated/single");

    /** Reads "a", "b" and "c", as far as a test has allowed. */
    private static Stage<String> letters(Pipeline pipeline, AtomicInteger allowed) {
        return pipeline.readFrom(new Metered<>(Sources.items("a", "b", "c"), allowed));
    }

    /** A job with each kind of file sink, on a disk whose {@code call}-th call after the submission fails. */
    private static final class Trial {
        final Rig rig = new Rig();
        final FailingDisk disk = new FailingDisk(rig.disk);
        final AtomicInteger allowed = new AtomicInteger();

        Trial(JobConfig config, int call, Manner manner) throws IOException {
            rig.disk.createDirectories(SINGLE);
            try (Disk.Output out = rig.disk.create(SINGLE.resolve("all"))) {
                out.write(ByteBuffer.wrap("old\n".getBytes(UTF_8)));
            }
            Pipeline pipeline = Pipeline.create();
            Stage<String> lines = letters(pipeline, allowed);
            lines.writeTo(Sinks.files(PARTS));
            lines.writeTo(Sinks.files(OPEN_PARTS).rollEvery(Duration.ofDays(1)));
            lines.writeTo(Sinks.files(SINGLE.resolve("all")).singleFile().append());
            rig.submit(pipeline, config, disk.view);
            rig.settle();
            disk.failAfter(call, manner);
            allowed.set(2);
            rig.checkpoint();
            allowed.set(Integer.MAX_VALUE);
            while (!rig.job.getStatus().isTerminal()) {
                rig.checkpoint();
            }
        }

        void assertExactOutput(String description) throws IOException {
            assertThat(rig.lines(PARTS)).as(description).containsExactlyInAnyOrder("a", "b", "c");
            assertThat(rig.lines(OPEN_PARTS)).as(description).containsExactlyInAnyOrder("a", "b", "c");
            assertThat(rig.lines(SINGLE)).as(description).containsExactlyInAnyOrder("old", "a", "b", "c");
        }
    }

    @ParameterizedTest
    @EnumSource
    void aJobWithCheckpointsCompletesExactlyWhicheverCallFails(Manner manner) throws IOException {
        int call = 0;
        for (Trial trial = null; trial == null || !trial.disk.isArmed(); ) {
            trial = new Trial(Rig.config(), ++call, manner);
            assertThatCode(trial.rig.job::join).as("call " + call).doesNotThrowAnyException();
            trial.assertExactOutput("call " + call);
        }
        assertThat(call).isGreaterThan(50);
    }

    @ParameterizedTest
    @EnumSource
    void aJobWithoutCheckpointsFailsOrIsExact(Manner manner) throws IOException {
        int call = 0;
        for (Trial trial = null; trial == null || !trial.disk.isArmed(); ) {
            trial = new Trial(new JobConfig(), ++call, manner);
            if (trial.rig.job.getStatus() == JobStatus.COMPLETED) {
                trial.assertExactOutput("call " + call);
            } else {
                assertThatThrownBy(trial.rig.job::join).hasMessageContaining(FailingDisk.MESSAGE);
                assertThat(trial.rig.lines(SINGLE)).contains("old");
            }
        }
        assertThat(call).isGreaterThan(20);
    }

    @Test
    void aJobWithoutCheckpointsFailsIfItsStagedOutputHasGone() throws IOException {
        for (FileSink<String> sink : List.of(
                Sinks.<String>files(PARTS),
                Sinks.<String>files(PARTS.resolve("all")).singleFile())) {
            Rig rig = new Rig();
            AtomicInteger allowed = new AtomicInteger(1);
            Pipeline pipeline = Pipeline.create();
            letters(pipeline, allowed).writeTo(sink);
            rig.start(pipeline, new JobConfig());
            rig.disk.delete(PARTS.resolve(rig.disk.list(PARTS).get(0)));
            allowed.set(Integer.MAX_VALUE);
            assertThatThrownBy(rig.job::join).hasMessageContaining("NoSuchFileException");
        }
    }

    @Test
    void aPathThatCannotBeLookedAtIsNotCalledMissing(@TempDir Path directory) throws IOException {
        Path loop = Files.createSymbolicLink(directory.resolve("loop"), Path.of("loop"));
        assertThatThrownBy(() -> Disk.local().exists(loop)).isInstanceOf(FileSystemException.class);
        assertThatThrownBy(() -> Disk.local().exists(loop.resolve("below"))).isInstanceOf(FileSystemException.class);

        Path file = Files.createFile(directory.resolve("file"));
        assertThat(Disk.local().exists(file)).isTrue();
        assertThat(Disk.local().exists(file.resolve("below"))).isFalse();
        assertThat(Disk.local().exists(directory.resolve("absent"))).isFalse();
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void aDirectoryThatAnswersItsSyncWithEinvalCountsAsSynced(@TempDir Path directory) {
        assertThatCode(() -> Disk.local().syncDirectory(Path.of("/proc"))).doesNotThrowAnyException();
        assertThatThrownBy(() -> Disk.local().syncDirectory(directory.resolve("absent")))
                .isInstanceOf(IOException.class);
    }
}
