package dev.penstock.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.penstock.Penstock;
import dev.penstock.aggregate.Aggregates;
import dev.penstock.io.Sinks;
import dev.penstock.io.Sources;
import dev.penstock.job.JobConfig;
import dev.penstock.job.JobStatus;
import dev.penstock.job.Metric;
import dev.penstock.simulation.Feed;
import dev.penstock.simulation.Rig;
import dev.penstock.simulation.Warnings;
import dev.penstock.window.Windows;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Which sources a limit ends, and when. */
@ExtendWith(Warnings.class)
class LimitEndsSourcesTest {
    private static final Path OUT = Path.of("/simulated/out");

    private final Rig rig = new Rig();
    private final Pipeline pipeline = Pipeline.create();
    private final Feed<Long> feed = new Feed<>(2);
    private final List<Long> output = new ArrayList<>();

    private Stage<Long> fed() {
        return feed.readIn(pipeline).withoutTimestamps();
    }

    private StreamSourceStage<Long> counter() {
        return pipeline.readFrom(
                Sources.builder("counter", context -> new long[1]).<Long>endless((next, out) -> out.add(next[0]++)));
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 3})
    void anEndlessJobCompletesAndCommitsWithoutCheckpoints(int limit) throws IOException {
        counter().withoutTimestamps().limit(limit).writeTo(Sinks.files(OUT));
        rig.start(pipeline, new JobConfig());
        assertThat(rig.job.getStatus()).isEqualTo(JobStatus.COMPLETED);
        assertThat(rig.lines(OUT)).hasSize(limit);
    }

    @Test
    void aBoundedSourceIsNotReadToItsEnd() {
        pipeline.readFrom(Sources.generate(10_000_000, i -> i)).limit(5).writeTo(Sinks.forEach(output::add));
        rig.start(pipeline, new JobConfig());
        assertThat(output).hasSize(5);
        assertThat(rig.job.getMetrics().total(Metric.ITEMS_READ)).isLessThan(1_000_000);
    }

    @Test
    void whatFollowsSeesAStreamThatEnds() {
        Stage<Long> sum = counter().withoutTimestamps().limit(4).aggregate(Aggregates.summingLong(n -> n));
        try (Penstock engine = Penstock.embedded()) {
            assertThat(engine.collect(sum)).containsExactly(6L);
        }
    }

    @Test
    void aSourceThatAnotherSinkReadsGoesOn() {
        Stage<Long> items = fed();
        items.limit(1).writeTo(Sinks.noop());
        items.writeTo(Sinks.forEach(output::add));
        feed.add(0, 1L, 2L);
        rig.start(pipeline, new JobConfig());
        feed.add(0, 3L);
        rig.settle();
        assertThat(output).containsExactly(1L, 2L, 3L);
        assertThat(rig.job.getStatus()).isEqualTo(JobStatus.RUNNING);
    }

    @Test
    void thatLimitDoesNotPassForAStreamThatEnds() {
        Stage<Long> items = fed();
        items.limit(1).aggregate(Aggregates.counting()).writeTo(Sinks.noop());
        items.writeTo(Sinks.noop());
        assertThatIllegalArgumentException()
                .isThrownBy(() -> rig.start(pipeline, new JobConfig()))
                .withMessageContaining("would never emit");
    }

    @Test
    void aSourceEndsWithTheLastOfItsLimitsAlsoAcrossARestore() throws IOException {
        Stage<Long> items = fed();
        items.limit(1).merge(items.limit(100).limit(3)).writeTo(Sinks.files(OUT));
        feed.add(0, 1L, 2L);
        rig.start(pipeline);
        rig.checkpoint();
        assertThat(rig.job.getStatus()).isEqualTo(JobStatus.RUNNING);
        rig.crash();
        rig.engine.setThreads(3);
        rig.start(pipeline);
        feed.add(0, 3L, 4L);
        rig.checkpoint();
        assertThat(rig.job.getStatus()).isEqualTo(JobStatus.COMPLETED);
        assertThat(rig.lines(OUT)).containsExactlyInAnyOrder("1", "1", "2", "3");
    }

    @Test
    void aSourceThatWasEndedStaysSoAfterARestore() throws IOException {
        fed().limit(2).aggregate(Aggregates.counting()).writeTo(Sinks.files(OUT));
        Feed<Long> other = new Feed<>(1);
        other.readIn(pipeline).withoutTimestamps().writeTo(Sinks.noop());
        feed.add(0, 1L, 2L, 3L);
        rig.start(pipeline);
        rig.checkpoint();
        rig.crash();
        rig.start(pipeline);
        other.end();
        rig.checkpoint();
        assertThat(rig.job.getStatus()).isEqualTo(JobStatus.COMPLETED);
        assertThat(rig.lines(OUT)).containsExactly("2");
    }

    @Test
    void aSourceThatWasEndedPausesNoOther() {
        Stage<Long> many = pipeline.readFrom(Sources.generate(1_200_000, i -> 1_000_000_000 + i))
                .setParallelism(1)
                .addTimestamps(time -> time, Duration.ZERO);
        counter()
                .withTimestamps(time -> time, Duration.ZERO)
                .limit(3)
                .merge(many)
                .window(Windows.tumbling(Duration.ofDays(1)))
                .aggregate(Aggregates.counting())
                .writeTo(Sinks.forEach(window -> output.add(window.result())));
        rig.start(pipeline, new JobConfig());
        assertThat(output).containsExactly(3L, 1_200_000L);
    }
}
