package dev.penstock.io;

import static org.assertj.core.api.Assertions.assertThat;

import dev.penstock.aggregate.Aggregates;
import dev.penstock.engine.job.LocalHost;
import dev.penstock.engine.seeded.SeededScheduler;
import dev.penstock.engine.seeded.SimulatedDisk;
import dev.penstock.job.EngineConfig;
import dev.penstock.job.Job;
import dev.penstock.job.JobConfig;
import dev.penstock.pipeline.Pipeline;
import dev.penstock.simulation.Warnings;
import dev.penstock.window.WindowResult;
import dev.penstock.window.Windows;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@ExtendWith(Warnings.class)
class DiscoveryTest {
    private final SeededScheduler scheduler = new SeededScheduler(1, 0);
    private final Queues queues = new Queues();

    /** Growing lists of numbers, a split each. */
    private static final class Queues implements StreamSource<Long> {
        final transient Map<String, List<Long>> byId = new TreeMap<>();
        transient boolean onTheirWay;
        transient int openTasks;

        @Override
        public String name() {
            return "queues";
        }

        @Override
        public Guarantee guarantee() {
            return Guarantee.EXACTLY_ONCE;
        }

        @Override
        public List<Split> splits(ConnectorContext context) {
            return byId.keySet().stream().map(id -> new Split(id, 0)).toList();
        }

        @Override
        public SplitReader<Long> open(Split split, ConnectorContext context) {
            return new SplitReader<>() {
                private int next = (Integer) split.position();

                @Override
                public boolean hasNext() {
                    return next < byId.get(split.id()).size();
                }

                @Override
                public Long next() {
                    return byId.get(split.id()).get(next++);
                }

                @Override
                public boolean isCaughtUp() {
                    return !onTheirWay;
                }

                @Override
                public boolean isFinished() {
                    return false;
                }

                @Override
                public Object position() {
                    return next;
                }
            };
        }

        @Override
        public SplitOpener<Long> openTask(ConnectorContext context) {
            openTasks++;
            return new SplitOpener<>() {
                @Override
                public SplitReader<Long> open(Split split) {
                    return Queues.this.open(split, context);
                }

                @Override
                public boolean discovers() {
                    return true;
                }

                @Override
                public List<Split> discover() {
                    return splits(context);
                }

                @Override
                public void close() {
                    openTasks--;
                }
            };
        }
    }

    private LocalHost host(int threads) {
        return new LocalHost(new EngineConfig().setThreads(threads), scheduler, new SimulatedDisk(1));
    }

    private void runFor(long millis) {
        for (long passed = 0; passed < millis; passed += 10) {
            scheduler.advance(10);
            scheduler.runUntilQuiet();
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 3, 8})
    void eachNewSplitIsReadOnceAlsoAcrossRestores(int threads) {
        Pipeline p = Pipeline.create();
        p.readFrom(queues).withoutTimestamps().writeTo(Sinks.list("out"));
        try (LocalHost host = host(threads)) {
            Job job = host.submit(
                    p.toPlan(), new JobConfig().setName("job").setCheckpointDirectory(Path.of("/simulated")));
            for (long i = 0; i < 10; i++) {
                queues.byId.put("q" + i, List.of(i));
                if (i % 3 == 2) {
                    job.restart();
                }
                runFor(100);
            }
            assertThat(host.<Long>list("out")).containsExactly(0L, 1L, 2L, 3L, 4L, 5L, 6L, 7L, 8L, 9L);
        }
        assertThat(queues.openTasks).isZero();
    }

    private Job countPerTen(LocalHost host) {
        Pipeline p = Pipeline.create();
        p.readFrom(queues)
                .withIdleTimeout(Duration.ofSeconds(1))
                .withTimestamps(time -> time, Duration.ZERO)
                .window(Windows.tumbling(Duration.ofMillis(10)))
                .aggregate(Aggregates.counting())
                .map(WindowResult::result)
                .writeTo(Sinks.list("out"));
        return host.submit(p.toPlan(), new JobConfig());
    }

    @Test
    void taskWithoutASplitDoesNotHoldTimeBack() {
        queues.byId.put("a", List.of(1L, 2L, 15L));
        try (LocalHost host = host(4)) {
            countPerTen(host);
            runFor(100);
            assertThat(host.list("out")).containsExactly(2L);
        }
    }

    @Test
    void splitWhoseItemsAreOnTheirWayIsNotIdle() {
        queues.byId.put("a", List.of(1L, 15L));
        queues.byId.put("b", List.of());
        queues.onTheirWay = true;
        try (LocalHost host = host(1)) {
            countPerTen(host);
            runFor(5000);
            queues.byId.put("b", List.of(2L, 16L));
            runFor(100);
            assertThat(host.list("out")).containsExactly(2L);
        }
    }
}
