package dev.penstock.engine.checkpoint;

import static org.assertj.core.api.Assertions.assertThat;

import dev.penstock.pipeline.Pipeline;
import dev.penstock.simulation.Feed;
import dev.penstock.simulation.Ledger;
import dev.penstock.simulation.Rig;
import dev.penstock.simulation.Warnings;
import dev.penstock.state.KeyedContext;
import dev.penstock.state.KeyedProcessor;
import dev.penstock.state.StateSpec;
import dev.penstock.state.StateSpecs;
import dev.penstock.state.ValueState;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** State and timers of a processor across a crash. */
@ExtendWith(Warnings.class)
class KeyedStateRestoreTest {
    private static final StateSpec<ValueState<List<String>>> SEEN = StateSpecs.value("seen");

    private final Rig rig = new Rig();
    private final Feed<Map.Entry<String, Long>> events = new Feed<>(1);
    private final Ledger<String> output = new Ledger<>();

    /** Changes its state in place, and reports it at time 10. */
    private static final class Reporter implements KeyedProcessor<String, Map.Entry<String, Long>, String> {
        @Override
        public void process(Map.Entry<String, Long> event, KeyedContext<String, String> context) {
            if (context.state(SEEN).read() == null) {
                context.state(SEEN).write(new ArrayList<>());
                context.setTimer(event.getValue() < 10 ? 10 : 1000);
            }
            context.state(SEEN).read().add(event.getKey() + "@" + event.getValue());
        }

        @Override
        public void onTimer(long time, KeyedContext<String, String> context) {
            context.emit(context.state(SEEN).read() + " at " + time);
        }
    }

    private void start() {
        Pipeline pipeline = Pipeline.create();
        events.readIn(pipeline)
                .withTimestamps(Map.Entry::getValue, Duration.ZERO)
                .groupingKey(Map.Entry::getKey)
                .process(new Reporter())
                .writeTo(output.sink());
        rig.start(pipeline);
    }

    private void addAndCheckpoint(String key, long time) {
        events.add(0, Map.entry(key, time));
        rig.checkpoint();
    }

    @Test
    void aTimerFiresOnceWithItsStateThoughItsKeyNeverReturns() {
        start();
        addAndCheckpoint("a", 1);
        for (long time = 20; time < 22; time++) {
            rig.crash();
            start();
            addAndCheckpoint("b", time);
        }
        assertThat(output.items()).containsExactly("[a@1] at 10");
    }

    @Test
    void aChangeInPlaceSurvivesAFailedCheckpoint() {
        rig.engine.setThreads(1);
        start();
        for (String other : List.of("x", "y", "z")) {
            events.add(0, Map.entry(other, 1L));
        }
        addAndCheckpoint("a", 1);
        rig.disk.setCapacity(0);
        addAndCheckpoint("a", 2);
        assertThat(rig.job.getMetrics().checkpoints().failed()).isOne();
        rig.disk.setCapacity(Long.MAX_VALUE);
        rig.checkpoint();
        rig.crash();

        start();
        addAndCheckpoint("b", 20);
        assertThat(output.items()).hasSize(4).contains("[a@1, a@2] at 10");
    }
}
