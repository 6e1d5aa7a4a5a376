package dev.penstock.engine.checkpoint;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.penstock.aggregate.Aggregates;
import dev.penstock.io.ConnectorContext;
import dev.penstock.io.Guarantee;
import dev.penstock.io.SimpleEvent;
import dev.penstock.io.Sinks;
import dev.penstock.io.Sources;
import dev.penstock.io.Split;
import dev.penstock.io.SplitReader;
import dev.penstock.io.StreamSource;
import dev.penstock.io.TestSources;
import dev.penstock.job.Job;
import dev.penstock.job.JobConfig;
import dev.penstock.job.JobStatus;
import dev.penstock.job.Metric;
import dev.penstock.pipeline.Pipeline;
import dev.penstock.simulation.Rig;
import dev.penstock.simulation.Warnings;
import dev.penstock.window.WindowResult;
import dev.penstock.window.Windows;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Suspending, resuming, cancelling and exporting a job that takes checkpoints. */
class JobControlTest {
    private static final Path EXPORT = Path.of("/simulated/export");

    @RegisterExtension
    final Warnings warnings = new Warnings();

    private final Rig rig = new Rig();
    private final Counting counting = new Counting();

    private void startAndCount() {
        counting.words.add(0, "a");
        rig.start(counting.pipeline());
    }

    private void assertCountsOn() {
        counting.words.add(0, "a");
        rig.checkpoint();
        assertThat(rig.job.getStatus()).isEqualTo(JobStatus.RUNNING);
        assertThat(counting.output.items()).containsExactly("a=1", "a=2");
    }

    @Test
    void suspendCommitsAndResumeGoesOn() {
        startAndCount();
        rig.job.suspend();
        assertThat(rig.job.getStatus()).isEqualTo(JobStatus.SUSPENDED);
        assertThat(rig.job.getFuture()).isNotDone();
        assertThat(counting.output.items()).containsExactly("a=1");
        rig.job.resume();
        assertCountsOn();
        assertThatThrownBy(rig.job::resume).hasMessageContaining("not suspended");
    }

    @Test
    void restartReadsNothingTwice() {
        startAndCount();
        rig.job.restart();
        assertCountsOn();
        assertThat(rig.job.getMetrics().total(Metric.ITEMS_READ)).isEqualTo(2);
    }

    @Test
    void aNewSubmissionTakesASuspendedJobsPlace() {
        startAndCount();
        Job suspended = rig.job;
        suspended.suspend();
        rig.job = rig.host.submit(counting.pipeline().toPlan(), Rig.config());
        assertCountsOn();
        assertThat(suspended.getStatus()).isEqualTo(JobStatus.CANCELLED);
    }

    @Test
    void cancelKeepsTheCheckpoint() {
        startAndCount();
        rig.checkpoint();
        rig.job.cancel();
        assertThatThrownBy(rig.job::join).isInstanceOf(CancellationException.class);
        rig.start(counting.pipeline());
        assertCountsOn();
    }

    @Test
    void suspendingAndCancellingFireNoWindow() {
        Pipeline pipeline = counting.pipeline(words ->
                words.window(Windows.count(5)).aggregate(Aggregates.counting()).map(WindowResult::result));
        counting.words.add(0, "a");
        rig.start(pipeline);
        rig.job.restart();
        rig.settle();
        rig.host.close();
        assertThat(counting.output.items()).isEmpty();
        counting.words.end();
        rig.start(pipeline);
        assertThat(counting.output.items()).containsExactly("1");
    }

    @Test
    void aCompletedJobRunsAgainOnlyAfresh() {
        counting.words.end();
        startAndCount();
        assertThat(rig.job.getStatus()).isEqualTo(JobStatus.COMPLETED);
        assertThatIllegalStateException()
                .isThrownBy(() -> rig.start(counting.pipeline()))
                .withMessageContaining("startAfresh()");
        rig.start(counting.pipeline(), Rig.config().startAfresh());
        assertThat(counting.output.items()).containsExactly("a=1", "a=1");
    }

    @Test
    void aJobThatIsRunningIsRefusedHereAndElsewhere() {
        startAndCount();
        assertThatThrownBy(() -> rig.host.submit(counting.pipeline().toPlan(), Rig.config()))
                .hasMessageContaining("running already");
        assertThatThrownBy(() -> new Rig(1, rig.disk)
                        .start(counting.pipeline(), Rig.config().startAfresh()))
                .hasMessageContainingAll(Rig.JOB_DIRECTORY.toString(), "running already");
        assertCountsOn();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void anExportIsADurableCheckpointOfItsOwn(boolean whileRunning) {
        startAndCount();
        if (!whileRunning) {
            rig.job.suspend();
        }
        rig.job.exportCheckpoint(EXPORT);
        assertThatThrownBy(() -> rig.job.exportCheckpoint(EXPORT)).hasMessageContaining("holds a checkpoint already");
        rig.crash();
        rig.start(counting.pipeline(), Rig.config().setCheckpointDirectory(EXPORT));
        assertCountsOn();
        assertThat(rig.job.getMetrics().total(Metric.ITEMS_READ)).isOne();
    }

    @ParameterizedTest
    @ValueSource(strings = {"..", "../other", "/etc/job", "a b*", "été"})
    void anyNameStaysInsideTheDirectory(String name) throws IOException {
        rig.start(counting.pipeline(), Rig.config().setName(name));
        assertThat(rig.disk.list(Rig.CHECKPOINTS)).singleElement().asString().matches("[\\w%+][\\w%+.]*");
        assertThat(rig.disk.list(Rig.CHECKPOINTS.getParent())).containsExactly("checkpoints");
    }

    @Test
    void startPositionsAreSavedBeforeAnythingIsRead() {
        AtomicLong latest = new AtomicLong(5);
        List<Long> starts = new ArrayList<>();
        Pipeline pipeline = Pipeline.create();
        pipeline.readFrom(new FromLatest(latest, starts)).withoutTimestamps().writeTo(Sinks.noop());
        rig.submit(pipeline, Rig.config(), rig.disk);
        while (starts.isEmpty()) {
            rig.scheduler.step();
        }
        rig.crash();
        latest.set(9);
        rig.start(pipeline);
        assertThat(starts).containsExactly(5L, 5L);
    }

    private record FromLatest(AtomicLong latest, List<Long> starts) implements StreamSource<SimpleEvent> {
        @Override
        public String name() {
            return "latest";
        }

        @Override
        public Guarantee guarantee() {
            return Guarantee.EXACTLY_ONCE;
        }

        @Override
        public List<Split> splits(ConnectorContext context) {
            return List.of(new Split("0", latest.get()));
        }

        @Override
        public SplitReader<SimpleEvent> open(Split split, ConnectorContext context) throws Exception {
            starts.add((Long) split.position());
            StreamSource<SimpleEvent> any = TestSources.itemStream(1);
            return any.open(any.splits(context).get(0), context);
        }
    }

    @Test
    void aCheckpointWaitsOnlyForTheBatchInHand() {
        Pipeline pipeline = Pipeline.create();
        pipeline.readFrom(Sources.builder("batches", context -> "")
                        .<String>endless(
                                (state, out) -> Collections.nCopies(97, "x").forEach(out::add)))
                .withoutTimestamps()
                .mapAsync(CompletableFuture::completedStage, 5, Duration.ofDays(1))
                .writeTo(Sinks.noop());
        rig.submit(pipeline, Rig.config(), rig.disk);
        while (rig.job.getMetrics().total(Metric.ITEMS_READ) < 100) {
            rig.scheduler.step();
        }
        rig.job.suspend();
        assertThat(rig.job.getMetrics().total(Metric.ITEMS_READ)).isEqualTo(2 * 97);
    }

    @Test
    void submissionStatesWeakerGuarantees() {
        Pipeline pipeline = Pipeline.create();
        pipeline.readFrom(Sources.builder("sensor", context -> "").endless((state, out) -> {}))
                .withoutTimestamps()
                .writeTo(Sinks.list("readings"));
        rig.start(pipeline);
        assertThat(warnings.messages())
                .singleElement()
                .asString()
                .contains("\"sensor\" may lose items", "\"listSink(readings)\" may get items again");
    }

    @Test
    void aJobWithoutCheckpointsCannotBeSuspended() {
        Pipeline pipeline = Pipeline.create();
        counting.words.readIn(pipeline).withoutTimestamps().writeTo(Sinks.noop());
        rig.start(pipeline, new JobConfig());
        assertThatThrownBy(rig.job::suspend).hasMessageContaining("setCheckpointDirectory");
    }
}
