package dev.penstock.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.penstock.Penstock;
import dev.penstock.aggregate.Aggregates;
import dev.penstock.io.Sources;
import dev.penstock.job.EngineConfig;
import dev.penstock.pipeline.Pipeline;
import dev.penstock.pipeline.Stage;
import dev.penstock.window.WindowResult;
import dev.penstock.window.Windows;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("long")
class LargeWindowTest {
    private static final long EVENTS = 500_000_000;
    private static final int SAMPLES = 20;

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void heapIsLevelOverKeysThatNeverRepeat(boolean sessions) {
        Duration second = Duration.ofSeconds(1);
        List<Long> heapMebibytes = new CopyOnWriteArrayList<>();
        Pipeline pipeline = Pipeline.create();
        Stage<Long> counted = pipeline.readFrom(Sources.generate(EVENTS, index -> {
                    if (index % (EVENTS / SAMPLES) == EVENTS / SAMPLES / 2) {
                        System.gc();
                        heapMebibytes.add(ManagementFactory.getMemoryMXBean()
                                        .getHeapMemoryUsage()
                                        .getUsed()
                                >> 20);
                    }
                    return index;
                }))
                .addTimestamps(index -> index / 10, Duration.ZERO)
                .groupingKey(index -> index)
                .window(sessions ? Windows.session(second) : Windows.sliding(second.multipliedBy(2), second))
                .aggregate(Aggregates.counting())
                .aggregate(Aggregates.summingLong(WindowResult::result));
        try (Penstock engine = Penstock.embedded(new EngineConfig().setThreads(2))) {
            assertThat(engine.collect(counted)).containsExactly(sessions ? EVENTS : 2 * EVENTS);
        }
        System.out.println("Heap after collection, MiB: " + heapMebibytes);
        assertThat(heapMebibytes).hasSize(SAMPLES).allMatch(mebibytes -> mebibytes < 300);
    }
}
