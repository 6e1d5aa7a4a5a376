package dev.penstock.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.penstock.aggregate.Aggregates;
import dev.penstock.io.Sinks;
import dev.penstock.io.Sources;
import dev.penstock.io.TestSources;
import dev.penstock.job.Job;
import dev.penstock.job.JobConfig;
import dev.penstock.job.JobFailedException;
import dev.penstock.job.JobMetrics;
import dev.penstock.job.JobStatus;
import dev.penstock.job.Metric;
import dev.penstock.pipeline.Pipeline;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What every host must do with jobs, beyond giving the right results. */
abstract class HostContract extends ResultContract {
    private static final long COUNT = 200_000;

    @TempDir
    Path directory;

    static final class Refusal extends RuntimeException {
        private final Object notSerializable = new Object();

        Refusal() {
            super("not this one");
        }

        Object detail() {
            return notSerializable;
        }
    }

    private JobConfig checkpointed(String name) {
        return Jobs.named(name).setCheckpointDirectory(directory.resolve("state"));
    }

    private Pipeline counts() {
        return Jobs.runningCounts(COUNT, directory.resolve("gate"), directory.resolve("out"));
    }

    private void finish(Job job) throws IOException {
        Files.createFile(directory.resolve("gate"));
        job.join();
        assertThat(job.getStatus()).isEqualTo(JobStatus.COMPLETED);
        Jobs.assertExactCounts(COUNT, directory.resolve("out"));
    }

    @Test
    void aResumedJobSaysWhichCheckpointItCameFrom() throws Exception {
        Path out = directory.resolve("out");
        Job job =
                engine().newJob(Jobs.runningCounts(1_000_000, directory.resolve("gate"), out), checkpointed("origin"));
        Jobs.awaitMoreOutput(out);
        assertThat(job.getMetrics().restoredFrom()).isNull();
        long checkpoints = job.getMetrics().checkpoints().completed();
        job.restart();
        Jobs.await(() -> job.getMetrics().restoredFrom() != null);
        JobMetrics.Restore origin = job.getMetrics().restoredFrom();
        job.cancel();
        assertThatThrownBy(job::join).isInstanceOf(CancellationException.class);
        assertThat(origin.checkpoint()).isGreaterThan(checkpoints);
        assertThat(origin.timeMillis()).isPositive().isLessThanOrEqualTo(System.currentTimeMillis());
    }

    @Test
    void aJobIsSuspendedResumedAndRestartedWithExactOutput() throws Exception {
        Job job = engine().newJob(counts(), checkpointed("controlled"));
        Jobs.awaitMoreOutput(directory.resolve("out"));
        assertThat(engine().getJob("controlled").getId()).isEqualTo(job.getId());
        assertThat(job.getStatus()).isEqualTo(JobStatus.RUNNING);
        assertThatThrownBy(job::resume)
                .isInstanceOf(IllegalStateException.class)
                .hasMessageContaining("not suspended");
        assertThatThrownBy(() -> engine().newJob(counts(), checkpointed("controlled")))
                .isInstanceOf(IllegalStateException.class)
                .hasMessageContaining("running already");

        job.suspend();
        assertThat(job.getStatus()).isEqualTo(JobStatus.SUSPENDED);
        assertThat(job.getMetrics().total(Metric.ITEMS_READ))
                .isEqualTo(Jobs.lines(directory.resolve("out")).size());
        job.resume();
        Jobs.awaitMoreOutput(directory.resolve("out"));
        job.restart();
        finish(job);
        assertThat(job.getMetrics().total(Metric.ITEMS_READ)).isEqualTo(COUNT);
        assertThat(job.getMetrics().total(Metric.ITEMS_WRITTEN)).isEqualTo(COUNT);
    }

    @Test
    void aCancelledJobGoesOnUnderItsNameAndACompletedOneIsRefused() throws Exception {
        Job first = engine().newJob(counts(), checkpointed("again"));
        Jobs.awaitMoreOutput(directory.resolve("out"));
        first.cancel();
        assertThatThrownBy(first::join).isInstanceOf(CancellationException.class);
        assertThat(first.getStatus()).isEqualTo(JobStatus.CANCELLED);

        finish(engine().newJob(counts(), checkpointed("again")));
        assertThatThrownBy(() -> engine().newJob(counts(), checkpointed("again")))
                .isInstanceOf(IllegalStateException.class)
                .hasMessageContaining("startAfresh");
    }

    @Test
    void aSubmissionTakesThePlaceOfItsSuspendedNamesake() throws Exception {
        Job old = engine().newJob(counts(), checkpointed("upgraded"));
        Jobs.awaitMoreOutput(directory.resolve("out"));
        old.suspend();
        Job upgraded = engine().newJob(counts(), checkpointed("upgraded"));
        assertThat(old.getStatus()).isEqualTo(JobStatus.CANCELLED);
        assertThat(engine().getJob("upgraded").getId()).isEqualTo(upgraded.getId());
        finish(upgraded);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aRefusedSubmissionLeavesItsSuspendedNamesakeAndTheCheckpoint(boolean byATask) throws Exception {
        JobConfig config = checkpointed("refused " + byATask);
        Job old = engine().newJob(counts(), config);
        Jobs.awaitMoreOutput(directory.resolve("out"));
        old.suspend();
        Pipeline refused = Pipeline.create();
        refused.readFrom(Sources.items(1))
                .writeTo(
                        byATask
                                ? Sinks.files(Files.createFile(directory.resolve("taken")))
                                        .singleFile()
                                : Sinks.files(directory.resolve("out")));
        assertThatThrownBy(engine().newJob(refused, config.startAfresh())::join).hasMessageContaining("replace()");

        assertThat(engine().getJob(old.getName()).getId()).isEqualTo(old.getId());
        old.resume();
        finish(old);
    }

    @Test
    void anExportedCheckpointCanBeResumed() throws Exception {
        String gate = directory.resolve("gate").toString();
        Pipeline pipeline = Pipeline.create();
        pipeline.readFrom(Sources.generate(COUNT, index -> {
                    Thread.sleep(index % 5 != 0 || Files.exists(Path.of(gate)) ? 0 : 5);
                    return index;
                }))
                .groupingKey(index -> index % 2)
                .aggregate(Aggregates.counting())
                .writeTo(Sinks.map("exported"));
        Job job = engine().newJob(pipeline, checkpointed("exported"));
        Jobs.await(() -> job.getMetrics().total(Metric.ITEMS_READ) > 100);
        job.exportCheckpoint(directory.resolve("copy"));
        job.getFuture().cancel(true);
        assertThatThrownBy(job::join).isInstanceOf(CancellationException.class);

        Files.createFile(Path.of(gate));
        Job resumed =
                engine().newJob(pipeline, Jobs.named("exported").setCheckpointDirectory(directory.resolve("copy")));
        resumed.join();
        assertThat(resumed.getMetrics().total(Metric.ITEMS_READ)).isLessThan(COUNT - 100);
        assertThat(new HashMap<>(engine().getMap("exported"))).isEqualTo(Map.of(0L, COUNT / 2, 1L, COUNT / 2));
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1})
    void aFailureNamesItsStageAndItemAndKeepsItsCause(int task) {
        Pipeline pipeline = Pipeline.create();
        pipeline.readFrom(Sources.items(List.of("bad")))
                .partition((item, tasks) -> task)
                .peek(item -> {
                    throw new Refusal();
                })
                .setName("picky")
                .writeTo(Sinks.noop());
        Job job = engine().newJob(pipeline, new JobConfig().setRestartLimit(0));
        assertThatThrownBy(job::join)
                .isInstanceOf(JobFailedException.class)
                .hasMessageContainingAll("Stage \"picky\"", "\"bad\"", "not this one")
                .hasCauseInstanceOf(Refusal.class);
        assertThat(job.getStatus()).isEqualTo(JobStatus.FAILED);
    }

    @Test
    void aFaultThatPassesRestartsTheJob() throws IOException {
        String marker = directory.resolve("failed once").toString();
        Pipeline pipeline = Pipeline.create();
        pipeline.readFrom(Sources.generate(COUNT, index -> index))
                .peek(index -> {
                    if (index == COUNT / 2 + 1 && new File(marker).createNewFile()) {
                        throw new IOException("for now");
                    }
                })
                .groupingKey(index -> "key " + index % Jobs.KEYS)
                .rollingAggregate(Aggregates.counting())
                .map(entry -> entry.getKey() + "=" + entry.getValue())
                .writeTo(Sinks.files(directory.resolve("out")));
        Job job = engine().newJob(pipeline, checkpointed("flaky").setCheckpointInterval(Duration.ofMillis(5)));
        finish(job);
        assertThat(job.getMetrics().restarts()).isOne();
    }

    @Test
    void aJobThatCouldNeverWorkIsRefusedAtSubmission() {
        Pipeline pipeline = Pipeline.create();
        pipeline.readFrom(TestSources.itemStream(10))
                .withoutTimestamps()
                .aggregate(Aggregates.counting())
                .writeTo(Sinks.noop());
        int known = engine().getJobs().size();
        assertThatIllegalArgumentException()
                .isThrownBy(() -> engine().newJob(pipeline))
                .withMessageContaining("would never emit");
        assertThat(engine().getJobs()).hasSize(known);
    }

    @Test
    void aMissingFileFailsTheJobAtOnce() {
        Pipeline pipeline = Pipeline.create();
        pipeline.readFrom(Sources.files(directory.resolve("nowhere"))).writeTo(Sinks.noop());
        Job job = engine().newJob(pipeline, checkpointed("lost"));
        assertThatThrownBy(job::join).isInstanceOf(JobFailedException.class).hasMessageContaining("nowhere");
        assertThat(job.getMetrics().restarts()).isZero();
    }
}
