package dev.penstock.engine.checkpoint;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.penstock.io.Sinks;
import dev.penstock.io.Sources;
import dev.penstock.job.Failure;
import dev.penstock.job.JobFailedException;
import dev.penstock.job.JobStatus;
import dev.penstock.pipeline.Pipeline;
import dev.penstock.pipeline.Service;
import dev.penstock.pipeline.Stage;
import dev.penstock.simulation.Ledger;
import dev.penstock.simulation.Rig;
import dev.penstock.simulation.Warnings;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A job with checkpoints that meets a fault. */
@ExtendWith(Warnings.class)
class RestartTest {
    private final Rig rig = new Rig();
    private final Counting counting = new Counting();
    private final List<Long> attemptMillis = new ArrayList<>();
    private int faults;

    private Stage<String> failing(Stage<String> words) {
        return words.peek(word -> {
                    if (word.equals("bad") && faults-- > 0) {
                        attemptMillis.add(rig.scheduler.uptimeMillis());
                        throw new IllegalArgumentException("not now");
                    }
                })
                .setName("check");
    }

    private Pipeline pipeline() {
        return counting.pipeline(words -> Counting.counts(failing(words)));
    }

    @Test
    void aPassingFaultIsRetriedWithBackoff() {
        faults = 4;
        counting.words.add(0, "a", "bad", "a");
        counting.words.end();
        rig.submit(pipeline(), Rig.config(), rig.disk);
        rig.job.join();
        assertThat(attemptMillis).containsExactly(0L, 100L, 300L, 700L);
        assertThat(rig.job.getMetrics().restarts()).isEqualTo(4);
        assertThat(counting.output.items()).containsExactlyInAnyOrder("a=1", "bad=1", "a=2");
    }

    @Test
    void aJobThatGetsFurtherMayFailAnyNumberOfTimes() {
        rig.start(pipeline(), Rig.config().setRestartLimit(1));
        for (int round = 0; round < 5; round++) {
            faults = 1;
            counting.words.add(0, "bad");
            rig.settle();
            assertThat(rig.job.getStatus()).isEqualTo(JobStatus.RESTARTING);
            rig.advance(100);
            rig.checkpoint();
        }
        assertThat(counting.output.items()).hasSize(5).endsWith("bad=5");
    }

    @Test
    void aBadItemFailsTheJobAndFailuresAddedOnRestoreGetPastIt() {
        faults = Integer.MAX_VALUE;
        counting.words.add(0, "a");
        rig.start(pipeline());
        rig.checkpoint();
        counting.words.add(0, "bad", "a");
        counting.words.end();
        assertThatThrownBy(rig.job::join)
                .isInstanceOf(JobFailedException.class)
                .hasMessageContainingAll("\"check\"", "\"bad\"", "failures()")
                .hasRootCauseMessage("not now");
        assertThat(attemptMillis).hasSize(6);

        Ledger<Object> rejected = new Ledger<>();
        rig.start(counting.pipeline(words -> {
            Stage<String> checked = failing(words);
            checked.failures().map(Failure::item).writeTo(rejected.sink());
            return Counting.counts(checked);
        }));
        assertThat(counting.output.items()).containsExactly("a=1", "a=2");
        assertThat(rejected.items()).containsExactly("bad");
    }

    @Test
    void checkpointsThatGetNoFurtherDoNotKeepAFailingJobAlive() {
        Pipeline pipeline = Pipeline.create();
        counting.words.readIn(pipeline).withoutTimestamps().writeTo(Sinks.noop());
        pipeline.readFrom(Sources.builder("flaky", context -> context.clock().millis())
                        .endless((openedMillis, out) -> {
                            if (rig.scheduler.uptimeMillis() > openedMillis + 50) {
                                throw new IOException("timed out");
                            }
                        }))
                .withoutTimestamps()
                .writeTo(Sinks.noop());
        rig.start(pipeline, Rig.config().setCheckpointInterval(Duration.ofMillis(10)));
        assertThatThrownBy(rig.job::join).hasMessageContaining("timed out");
        assertThat(rig.job.getMetrics().restarts()).isEqualTo(15);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void backoffDelaysNeitherSuspendNorCancel(boolean suspend) {
        faults = 1;
        counting.words.add(0, "bad");
        rig.start(pipeline());
        long failedMillis = rig.scheduler.uptimeMillis();
        if (suspend) {
            rig.job.suspend();
        } else {
            rig.host.close();
        }
        assertThat(rig.job.getStatus()).isEqualTo(suspend ? JobStatus.SUSPENDED : JobStatus.CANCELLED);
        assertThat(rig.scheduler.uptimeMillis()).isEqualTo(failedMillis);
    }

    @Test
    void eachExecutionClosesWhatItOpened() {
        faults = 3;
        List<String> events = new ArrayList<>();
        Service<AutoCloseable> service = Service.shared(() -> {
            events.add("open");
            return () -> events.add("close");
        });
        counting.words.add(0, "bad");
        counting.words.end();
        rig.start(counting.pipeline(words -> failing(words).mapUsingService(service, (unused, word) -> word)));
        rig.job.join();
        assertThat(String.join(" ", events)).isEqualTo("open close ".repeat(4).trim());
    }
}
