package dev.penstock.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.penstock.Penstock;
import dev.penstock.aggregate.Aggregates;
import dev.penstock.io.Sinks;
import dev.penstock.io.Sources;
import dev.penstock.job.JobConfig;
import dev.penstock.simulation.Rig;
import dev.penstock.state.StateSpec;
import dev.penstock.state.StateSpecs;
import dev.penstock.state.ValueState;
import dev.penstock.window.Windows;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A stream that loses its timestamps must not silently change what a TTL means. */
class LostTimeTest {
    private static final Duration TTL = Duration.ofSeconds(10);
    private static final String MERGE = "\"both\" takes in the source \"rules\", which has no timestamps";

    private final Pipeline pipeline = Pipeline.create();
    private final Stage<Long> events =
            pipeline.readFrom(Sources.items(1_000L, 100_000L)).setParallelism(1).addTimestamps(t -> t, Duration.ZERO);

    private Stage<Long> rules() {
        return pipeline.<Long>readFrom(Sources.items()).setName("rules").map(rule -> rule);
    }

    private Stage<Long> merged() {
        return events.merge(rules()).setName("both");
    }

    private static Stage<Integer> numbered(Stage<?> items) {
        return items.groupingKey(item -> 0).mapStateful(TTL, () -> new int[1], (count, key, item) -> ++count[0]);
    }

    private <T> List<T> run(Stage<T> results) {
        List<T> output = new ArrayList<>();
        results.writeTo(Sinks.forEach(output::add));
        new Rig().start(pipeline, new JobConfig());
        return output;
    }

    private void assertRefused(Stage<?> results, String cause) {
        assertThatIllegalArgumentException().isThrownBy(() -> run(results)).withMessageContaining(cause);
    }

    @Test
    void aProcessorBehindAMergeIsRefused() {
        StateSpec<ValueState<Long>> last = StateSpecs.value("last", TTL);
        assertRefused(
                merged().groupingKey(t -> 0)
                        .process((t, context) -> context.state(last).write(t)),
                MERGE);
    }

    @Test
    void aTtlThatThePlannerCannotSeeIsRefusedWhenItIsUsed() {
        merged().groupingKey(t -> 0)
                .process((t, context) ->
                        context.state(StateSpecs.<Long>value("last", TTL)).write(t))
                .writeTo(Sinks.noop());
        try (Penstock engine = Penstock.embedded()) {
            assertThatThrownBy(() -> engine.newJob(pipeline).join()).hasMessageContainingAll("\"last\"", MERGE);
        }
    }

    @Test
    void aProcessorWithoutATtlIsNotRefused() {
        assertThat(run(merged().groupingKey(t -> 0).<Long>process((t, context) -> context.emit(t))))
                .hasSize(2);
    }

    @Test
    void theLossIsTracedThroughOtherStages() {
        assertRefused(numbered(merged().distinct().window(Windows.count(2)).aggregate(Aggregates.counting())), MERGE);
    }

    @Test
    void aWindowNamesTheMergeToo() {
        assertRefused(merged().window(Windows.tumbling(TTL)).aggregate(Aggregates.counting()), MERGE);
    }

    @Test
    void aJoinWithATtlBehindAMergeIsRefused() {
        assertRefused(events.groupingKey(t -> 0).join(merged().groupingKey(t -> 0), TTL, Long::sum), MERGE);
    }

    @Test
    void aBoundedJoinLosesTimeAsAMergeDoes() {
        assertRefused(
                numbered(events.groupingKey(t -> 0)
                        .join(rules().groupingKey(t -> 0), Long::sum)
                        .setName("both")),
                MERGE);
    }

    @Test
    void failuresThatAreMergedBackAreNamed() {
        Stage<Long> parsed = events.map(t -> t).setName("parse");
        assertRefused(numbered(parsed.merge(parsed.failures().map(failure -> 0L))), "the failures of \"parse\"");
    }

    @Test
    void aSortLosesTime() {
        assertRefused(numbered(events.sort(Long::compare)), "lost in \"sort\"");
    }

    @Test
    void stateWithoutATtlIsNotRefused() {
        assertThat(run(merged().groupingKey(t -> 0).mapStateful(() -> new int[1], (count, key, t) -> ++count[0])))
                .containsExactly(1, 2);
    }

    @Test
    void theWallClockCanBeAskedFor() {
        assertThat(run(numbered(merged().withoutTimestamps()))).containsExactly(1, 2);
    }

    @Test
    void newTimestampsBringEventTimeBack() {
        assertThat(run(numbered(merged().addTimestamps(t -> t)))).containsExactly(1, 1);
    }

    @Test
    void aTableWithoutTimestampsTakesNoTimeAway() {
        assertThat(run(numbered(events.leftHashJoin(rules(), t -> t, t -> t, (t, rule) -> t))))
                .containsExactly(1, 1);
    }
}
