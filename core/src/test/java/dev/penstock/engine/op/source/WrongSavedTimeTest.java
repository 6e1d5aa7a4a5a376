package dev.penstock.engine.op.source;

import static org.assertj.core.api.Assertions.assertThat;

import dev.penstock.aggregate.Aggregates;
import dev.penstock.io.Sinks;
import dev.penstock.job.JobConfig;
import dev.penstock.pipeline.Pipeline;
import dev.penstock.pipeline.Stage;
import dev.penstock.pipeline.StreamSourceStage;
import dev.penstock.simulation.DiskImages;
import dev.penstock.simulation.Feed;
import dev.penstock.simulation.Rig;
import dev.penstock.simulation.Warnings;
import dev.penstock.window.Window;
import dev.penstock.window.Windows;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The ways back for a job whose checkpoint holds a wrong event time. */
@ExtendWith(Warnings.class)
class WrongSavedTimeTest {
    private static final long FAR = 1_700_000_000_000_000L;
    private static final Duration TEN = Duration.ofMillis(10);

    private final Rig rig = new Rig();
    private final Feed<Long> feed = new Feed<>(1);
    private final List<String> output = new ArrayList<>();
    private Window window = Windows.tumbling(TEN);

    static Stream<Window> windows() {
        return Stream.of(Windows.tumbling(TEN), Windows.session(TEN));
    }

    private static Stage<Long> timed(StreamSourceStage<Long> source) {
        return source.withTimestamps(time -> time, Duration.ZERO);
    }

    private void run(Function<StreamSourceStage<Long>, Stage<Long>> timing, JobConfig config, Long... times) {
        Pipeline pipeline = Pipeline.create();
        Stage<Long> events = timing.apply(feed.readIn(pipeline));
        var windows = events.window(window);
        windows.aggregate(Aggregates.counting())
                .map(result -> result.start() + "=" + result.result())
                .merge(windows.lateEvents().map(time -> "late " + time))
                .merge(events.groupingKey(time -> 0)
                        .mapStateful(() -> new int[1], (count, key, time) -> ++count[0] == 6 ? "sixth" : null))
                .writeTo(Sinks.forEach(output::add));
        output.clear();
        feed.add(0, times);
        rig.start(pipeline, config);
        rig.checkpoint();
        rig.crash();
    }

    private void goWrong() {
        run(WrongSavedTimeTest::timed, Rig.config(), 0L, FAR, FAR, FAR, 10L);
        assertThat(output).containsExactlyInAnyOrder("0=1", "late 10");
    }

    @ParameterizedTest
    @MethodSource("windows")
    void aMaximumLeadForgetsTimeBeyondItAndKeepsState(Window kind) {
        window = kind;
        goWrong();
        run(source -> timed(source.withMaxLead(Duration.ofHours(1))), Rig.config(), 20L, 40L);
        assertThat(output).containsExactlyInAnyOrder("sixth", "20=1");
    }

    @Test
    void aMaximumLeadAlsoHoldsForTimestampsThatAreAddedLater() {
        goWrong();
        run(
                source -> source.withMaxLead(Duration.ofHours(1))
                        .withoutTimestamps()
                        .addTimestamps(time -> time, Duration.ZERO),
                Rig.config(),
                20L,
                FAR,
                FAR,
                FAR,
                40L);
        assertThat(output).containsExactlyInAnyOrder("sixth", "20=1");
    }

    @ParameterizedTest
    @MethodSource("windows")
    void aRewindHappensOnceAndKeepsState(Window kind) {
        window = kind;
        goWrong();
        JobConfig config = Rig.config().rewindEventTime(Instant.ofEpochMilli(20));
        run(WrongSavedTimeTest::timed, config, 5L, 20L, 40L);
        assertThat(output).containsExactlyInAnyOrder("sixth", "late 5", "20=1");
        run(WrongSavedTimeTest::timed, config, 25L, 60L);
        assertThat(output).containsExactlyInAnyOrder("late 25", "40=1");
    }

    /** The fixture is from the first release, in which the one timestamp {@link #FAR} was enough. Never write it anew. */
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aCheckpointOfTheFirstReleaseHasBothWaysBack(boolean rewinds) throws IOException {
        DiskImages.load(getClass().getResourceAsStream("/dev/penstock/engine/source/wrong-time.zip"), rig.disk);
        feed.add(0, 0L, 1L, 2L, FAR, 10L);
        if (rewinds) {
            run(WrongSavedTimeTest::timed, Rig.config().rewindEventTime(Instant.ofEpochMilli(20)), 20L, 40L);
        } else {
            run(source -> timed(source.withMaxLead(Duration.ofHours(1))), Rig.config(), 20L, 40L);
        }
        assertThat(output).containsExactlyInAnyOrder("sixth", "20=1");
    }

    @Test
    void aTimeInTheFutureStaysUnlessTheJobSaysOtherwise() {
        goWrong();
        run(WrongSavedTimeTest::timed, Rig.config(), 20L, FAR + 10);
        assertThat(output).containsExactlyInAnyOrder("sixth", "late 20", FAR + "=3");
    }
}
