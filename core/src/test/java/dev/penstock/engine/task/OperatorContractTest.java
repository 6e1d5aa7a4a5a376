package dev.penstock.engine.task;

import static org.assertj.core.api.Assertions.assertThat;

import dev.penstock.Penstock;
import dev.penstock.aggregate.Aggregates;
import dev.penstock.engine.embedded.ThreadScheduler;
import dev.penstock.engine.job.LocalHost;
import dev.penstock.engine.op.sink.SinkStep;
import dev.penstock.engine.op.source.SourceStep;
import dev.penstock.engine.op.source.TimestampStep;
import dev.penstock.function.Fn;
import dev.penstock.io.SimpleEvent;
import dev.penstock.io.Sinks;
import dev.penstock.io.Sources;
import dev.penstock.io.TestSources;
import dev.penstock.job.EngineConfig;
import dev.penstock.job.Job;
import dev.penstock.job.JobConfig;
import dev.penstock.operator.Batch;
import dev.penstock.operator.BatchReceiver;
import dev.penstock.operator.Operator;
import dev.penstock.operator.OperatorContext;
import dev.penstock.operator.Routing;
import dev.penstock.pipeline.Pipeline;
import dev.penstock.plan.Link;
import dev.penstock.plan.Node;
import dev.penstock.plan.Plan;
import dev.penstock.plan.Step;
import dev.penstock.planner.Planner;
import dev.penstock.storage.Disk;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** What the engine promises to the operator of any step. */
@Timeout(60)
class OperatorContractTest {
    private final List<Long> leftWatermarks = new CopyOnWriteArrayList<>();
    private final List<Long> watermarks = new CopyOnWriteArrayList<>();

    /** Holds the items of two inputs until a barrier, and has no use for the time of the second. */
    private final class Holding implements Step {
        @Override
        public String kind() {
            return "holding";
        }

        @Override
        public boolean readsTime(int ordinal) {
            return ordinal == 0;
        }

        @Override
        public Operator createOperator(OperatorContext context) {
            return new BatchReceiver() {
                private final ArrayDeque<Object> held = new ArrayDeque<>();
                private boolean releasing;

                @Override
                public void consume(int ordinal, Batch batch) {
                    while (batch.hasNext()) {
                        held.add(batch.items[batch.position++]);
                    }
                }

                @Override
                public void inputWatermark(int ordinal, long watermarkMillis) {
                    assertThat(ordinal).isZero();
                    leftWatermarks.add(watermarkMillis);
                }

                @Override
                public void watermark(long watermarkMillis) {
                    watermarks.add(watermarkMillis);
                }

                @Override
                public void beforeBarrier() {
                    releasing = true;
                    resume();
                }

                @Override
                public void resume() {
                    while (releasing && !held.isEmpty() && context.flow().take()) {
                        context.output(Link.MAIN).item(held.remove(), NO_TIME);
                    }
                    releasing &= !held.isEmpty();
                }
            };
        }
    }

    @Test
    void timePassesAnOpenInputWithoutTimeAndOutputCanPrecedeABarrier(@TempDir Path directory) throws Exception {
        TimestampStep times =
                new TimestampStep(TimestampStep.Origin.FUNCTION, item -> (Long) item, 0, TimestampStep.ANY_LEAD);
        Step numbers = new SourceStep(Sources.generate(50_000, i -> i), times, 60_000, false);
        Step silent = new SourceStep(Sources.builder("silent", context -> "").endless((state, out) -> {}));
        Plan plan = new Plan(List.of(
                new Node(numbers, List.of(), "numbers", 1),
                new Node(silent, List.of(), "silent", 1),
                new Node(new Holding(), List.of(link(0, 0), link(1, 1)), null, 1),
                new Node(new SinkStep(Sinks.list("out")), List.of(link(2, 0)), null, 1)));
        try (LocalHost host = new LocalHost(new EngineConfig(), new ThreadScheduler(2), Disk.local())) {
            Job job = host.submit(plan, new JobConfig().setName("held").setCheckpointDirectory(directory));
            while (!watermarks.contains(49_999L) && !job.getFuture().isDone()) {
                Thread.sleep(5);
            }
            job.suspend();
            assertThat(host.list("out")).hasSize(50_000);
            assertThat(leftWatermarks).isSorted().endsWith(49_999L);
        }
    }

    private static Link link(int from, int ordinal) {
        return new Link(from, Link.MAIN, ordinal, Routing.ROUND_ROBIN, 0);
    }

    @Test
    void twoStepsOnOneKeyShuffleOnce() throws Exception {
        Fn<Long, Long> key = n -> n % 100;
        Pipeline p = Pipeline.create();
        p.readFrom(TestSources.itemStream(100_000))
                .withoutTimestamps()
                .map(SimpleEvent::sequence)
                .groupingKey(key)
                .distinct()
                .filter(n -> true)
                .groupingKey(key)
                .rollingAggregate(Aggregates.counting())
                .writeTo(Sinks.list("counts"));
        assertThat(Planner.plan(p.toPlan(), 3, false).exchanges())
                .map(exchange -> exchange.routing().kind())
                .containsSubsequence(Routing.Kind.BY_KEY, Routing.Kind.SAME_KEY);
        try (Penstock engine = Penstock.embedded(new EngineConfig().setThreads(3))) {
            Job job = engine.newJob(p);
            while (engine.getList("counts").size() < 100 && !job.getFuture().isDone()) {
                Thread.sleep(5);
            }
            assertThat(List.copyOf(engine.getList("counts")))
                    .containsExactlyInAnyOrderElementsOf(LongStream.range(0, 100)
                            .mapToObj(n -> Map.entry(n, 1L))
                            .toList());
        }
    }
}
