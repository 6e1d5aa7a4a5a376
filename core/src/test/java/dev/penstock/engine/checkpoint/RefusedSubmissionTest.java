package dev.penstock.engine.checkpoint;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.penstock.io.FileSink;
import dev.penstock.io.Sink;
import dev.penstock.io.Sinks;
import dev.penstock.io.Sources;
import dev.penstock.job.Job;
import dev.penstock.job.JobConfig;
import dev.penstock.job.JobStatus;
import dev.penstock.pipeline.Pipeline;
import dev.penstock.pipeline.Stage;
import dev.penstock.simulation.Rig;
import dev.penstock.simulation.Warnings;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a submission drops, it drops only if it is not refused. */
@ExtendWith(Warnings.class)
class RefusedSubmissionTest {
    private static final Path OUT = Path.of("/simulated/out");
    private static final Path TAKEN = Path.of("/simulated/taken");
    private static final FileSink<String> HOURLY = Sinks.<String>files(OUT).rollEvery(Duration.ofHours(1));

    private final Rig rig = new Rig();
    private final Counting counting = new Counting();

    private Pipeline pipeline(Consumer<Stage<String>> more) {
        return counting.pipeline(words -> {
            more.accept(words);
            return Counting.counts(words).setName("counts");
        });
    }

    private Pipeline plain() {
        return pipeline(words -> {});
    }

    private Pipeline refusedBy(String refuser) throws IOException {
        return refusedBy(refuser, words -> {});
    }

    private Pipeline refusedBy(String refuser, Consumer<Stage<String>> more) throws IOException {
        rig.disk.createDirectories(TAKEN);
        rig.disk
                .create(TAKEN.resolve("part-000000000000-00000000-0001-000-000000.txt"))
                .close();
        rig.disk.create(TAKEN.resolve("file")).close();
        Sink<String> sink = switch (refuser) {
            case "parts" -> Sinks.files(TAKEN);
            case "single file" -> Sinks.<String>files(TAKEN.resolve("file")).singleFile();
            default -> Sinks.noop();
        };
        Pipeline pipeline = pipeline(more.andThen(words -> words.writeTo(sink)));
        if (refuser.equals("source")) {
            pipeline.readFrom(Sources.files(Path.of("/simulated/absent"))).writeTo(Sinks.noop());
        }
        return pipeline;
    }

    private void assertNextCountIs(String expected) {
        counting.words.add(0, "a");
        rig.checkpoint();
        assertThat(counting.output.items()).last().isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({
        "parts, true",
        "parts, false",
        "single file, true",
        "single file, false",
        "source, true",
        "source, false"
    })
    void theCheckpointOutlivesARefusal(String refuser, boolean afresh) throws IOException {
        counting.runAndCrash(rig, plain(), "a", "a");
        JobConfig dropping = afresh ? Rig.config().startAfresh() : Rig.config().discardState("counts");
        rig.start(refusedBy(refuser), dropping);
        assertThat(rig.job.getStatus()).isEqualTo(JobStatus.FAILED);
        rig.crash();

        rig.start(plain());
        assertNextCountIs("a=3");
        assertThat(counting.output.items()).hasSize(3);
    }

    @ParameterizedTest
    @CsvSource({"true, true", "true, false", "false, true", "false, false"})
    void uncommittedPartsOutliveARefusal(boolean afresh, boolean replacing) throws IOException {
        Consumer<Stage<String>> toParts =
                words -> words.writeTo(replacing ? HOURLY.replace() : HOURLY).setName("parts");
        JobConfig dropping = afresh ? Rig.config().startAfresh() : Rig.config().discardState("parts");
        counting.runAndCrash(rig, pipeline(toParts), "a", "b");
        assertThat(rig.lines(OUT)).isEmpty();
        Pipeline refused = refusedBy("single file", toParts);
        for (int schedule = 0; schedule < 10; schedule++) {
            rig.start(refused, dropping);
            assertThat(rig.job.getStatus()).isEqualTo(JobStatus.FAILED);
        }

        rig.start(pipeline(toParts));
        assertThat(rig.lines(OUT)).containsExactlyInAnyOrder("a", "b");
    }

    @Test
    void discardedPartsAreDeletedWithTheFirstCheckpoint() throws IOException {
        Pipeline pipeline = pipeline(words -> words.writeTo(HOURLY).setName("parts"));
        counting.runAndCrash(rig, pipeline, "a", "b");
        rig.start(pipeline, Rig.config().discardState("parts"));
        assertThat(rig.disk.list(OUT)).isNotEmpty();

        rig.checkpoint();
        assertThat(rig.disk.list(OUT)).isEmpty();
    }

    @Test
    void aCompletedJobStaysCompleted() {
        Pipeline pipeline = pipeline(words -> words.writeTo(Sinks.files(OUT)));
        counting.words.add(0, "a");
        counting.words.end();
        rig.start(pipeline);
        rig.start(pipeline, Rig.config().startAfresh());
        assertThatThrownBy(rig.job::join).hasMessageContaining("another run");
        assertThatThrownBy(() -> rig.start(pipeline)).hasMessageContaining("has completed");
    }

    @ParameterizedTest
    @CsvSource({"parts", "single file", "source"})
    void aSuspendedNamesakeCanStillBeResumedOrReplaced(String refuser) throws IOException {
        counting.words.add(0, "a", "a");
        rig.start(plain());
        rig.job.suspend();
        Job refused = rig.host.submit(refusedBy(refuser).toPlan(), Rig.config().startAfresh());
        assertThat(refused.getStatus()).isEqualTo(JobStatus.FAILED);
        assertThat(rig.host.job("job")).isSameAs(rig.job);

        rig.job.resume();
        assertNextCountIs("a=3");
        rig.job.suspend();
        rig.host.submit(plain().toPlan(), Rig.config());
        assertThat(rig.job.getStatus()).isEqualTo(JobStatus.CANCELLED);
        assertNextCountIs("a=4");
    }

    @Test
    void whatWasDroppedIsDeletedWithTheFirstCheckpointAndNeverComesBack() throws IOException {
        counting.runAndCrash(rig, plain(), "a", "a");
        var oldFiles = rig.checkpointFiles().keySet();
        Pipeline picky = pipeline(words -> words.map(Integer::parseInt).writeTo(Sinks.noop()));
        rig.start(picky, Rig.config().startAfresh().setRestartLimit(0));
        assertThat(rig.job.getStatus()).isEqualTo(JobStatus.FAILED);
        assertThat(rig.disk.list(Rig.JOB_DIRECTORY)).doesNotContain("former").doesNotContainAnyElementsOf(oldFiles);

        rig.start(plain());
        rig.checkpoint();
        assertThat(counting.output.items()).containsExactly("a=1", "a=2", "a=1", "a=2");
    }

    @Test
    void aDiscardThatWasNotRefusedHoldsThroughACrashAndALaterRefusal() throws IOException {
        counting.runAndCrash(rig, plain(), "a", "a");
        rig.start(plain(), Rig.config().discardState("counts"));
        rig.crash();
        rig.start(refusedBy("parts"));
        assertThat(rig.job.getStatus()).isEqualTo(JobStatus.FAILED);

        rig.start(plain());
        assertNextCountIs("a=1");
    }
}
