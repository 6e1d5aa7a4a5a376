package dev.penstock.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.penstock.Penstock;
import dev.penstock.aggregate.Aggregates;
import dev.penstock.io.Sinks;
import dev.penstock.io.Sources;
import dev.penstock.job.Failure;
import dev.penstock.job.JobConfig;
import dev.penstock.simulation.Rig;
import dev.penstock.window.Windows;
import java.time.Duration;
import org.junit.jupiter.api.Test;

/** A side output does not stand in for a stage's results. */
class MissingSinkTest {
    private final Pipeline pipeline = Pipeline.create();
    private final Stage<Long> parsed =
            pipeline.readFrom(Sources.items("1", "x")).map(Long::valueOf).setName("parse");

    private void assertRefused(String stage) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new Rig().start(pipeline, new JobConfig()))
                .withMessageStartingWith("Stage \"" + stage + "\" leads to no sink");
    }

    @Test
    void aStageThatIsReadOnlyThroughItsFailuresIsRefused() {
        parsed.failures().writeTo(Sinks.noop());
        assertRefused("parse");
    }

    @Test
    void aStageThatIsReadOnlyThroughItsLateEventsIsRefused() {
        var windows = parsed.addTimestamps(t -> t).window(Windows.tumbling(Duration.ofSeconds(1)));
        windows.aggregate(Aggregates.counting()).setName("count");
        windows.lateEvents().writeTo(Sinks.noop());
        assertRefused("count");
    }

    @Test
    void failuresAloneCanBeCollected() {
        try (Penstock engine = Penstock.embedded()) {
            assertThat(engine.collect(parsed.failures()))
                    .extracting(Failure::item)
                    .containsExactly("x");
        }
    }
}
