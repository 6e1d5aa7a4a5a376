package dev.penstock.dag;

import static dev.penstock.dag.Edge.between;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.penstock.engine.job.LocalHost;
import dev.penstock.engine.seeded.SeededScheduler;
import dev.penstock.engine.seeded.SimulatedDisk;
import dev.penstock.function.Fn;
import dev.penstock.io.Sinks;
import dev.penstock.job.EngineConfig;
import dev.penstock.job.Job;
import dev.penstock.job.JobConfig;
import dev.penstock.job.JobFailedException;
import dev.penstock.simulation.Warnings;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs graphs on a seeded schedule with tiny queues, and stops and restores them at random moments. */
@ExtendWith(Warnings.class)
class DagRestoreTest {
    private static final int COUNT = 600;
    private static final int SEEDS = 25;
    private static final Fn<Long, Long> TENS = n -> n % 10;
    private static final List<Object> SUMS_BY_TENS = List.copyOf(LongStream.range(0, COUNT)
            .boxed()
            .collect(Collectors.toMap(n -> n % 10, n -> n, Long::sum))
            .entrySet());

    /** A source that counts to {@link #COUNT} in four lanes, which its instances divide. */
    private static final class Counter extends AbstractProcessor {
        private final Map<Object, Long> lanes = new TreeMap<>();
        private boolean restored;
        private ProcessorContext context;

        @Override
        protected void init(ProcessorContext context) {
            this.context = context;
        }

        @Override
        public boolean complete() {
            for (long lane = context.index(); !restored && lane < 4; lane += context.parallelism()) {
                lanes.put(lane, lane);
            }
            restored = true;
            for (Map.Entry<Object, Long> lane : lanes.entrySet()) {
                if (lane.getValue() < COUNT) {
                    emit(lane.setValue(lane.getValue() + 4));
                    return false;
                }
            }
            return true;
        }

        @Override
        public void save(Snapshot snapshot) {
            for (long lane = context.index(); !restored && lane < 4; lane += context.parallelism()) {
                snapshot.putForAll(lane, lane);
            }
            lanes.forEach(snapshot::putForAll);
        }

        @Override
        public void restore(Object lane, Object next) {
            restored = true;
            if ((Long) lane % context.parallelism() == context.index()) {
                lanes.put(lane, (Long) next);
            }
        }
    }

    /** Counts what ordinal 1 broadcasts, and then sums by key what ordinal 0 brings, if all of the former has come. */
    private static final class SumAfterBroadcast extends AbstractProcessor {
        private final Map<Long, Long> sums = new HashMap<>();
        private long broadcast;
        private boolean first;

        @Override
        protected void init(ProcessorContext context) {
            first = context.index() == 0;
        }

        @Override
        protected boolean tryProcess(int ordinal, Object item) {
            if (ordinal == 1) {
                broadcast++;
            } else if (broadcast == -COUNT) {
                sums.merge((Long) item % 10, (Long) item, Long::sum);
            }
            return true;
        }

        @Override
        public boolean completeEdge(int ordinal) {
            broadcast = ordinal == 1 ? -broadcast : broadcast;
            return true;
        }

        @Override
        public boolean complete() throws Exception {
            return emitFrom(() ->
                    Traversers.traverseIterable(sums.entrySet()).map(sum -> Map.entry(sum.getKey(), sum.getValue())));
        }

        @Override
        public void save(Snapshot snapshot) {
            sums.forEach(snapshot::putByKey);
            if (first) {
                snapshot.putForAll("broadcast", broadcast);
            }
        }

        @Override
        public void restore(Object key, Object value) {
            if (key instanceof Long tens) {
                sums.put(tens, (Long) value);
            } else {
                broadcast = (Long) value;
            }
        }
    }

    /** Suspends the job again and again, and goes on with another number of threads if {@code rescales}. */
    private static List<Object> runWithRestores(long seed, boolean rescales, Function<Dag, Vertex> graph) {
        Random random = new Random(seed);
        SimulatedDisk disk = new SimulatedDisk(seed);
        List<Object> results = new ArrayList<>();
        JobConfig config = new JobConfig().setName("job").setCheckpointDirectory(Path.of("/state"));
        for (int run = 0; ; run++) {
            Dag dag = new Dag();
            dag.edge(between(graph.apply(dag), dag.newVertex("out", Processors.write(Sinks.forEach(results::add)))));
            SeededScheduler scheduler = new SeededScheduler(random.nextLong(), 0);
            EngineConfig engine = Graphs.tinyQueues().setThreads(rescales ? 1 + random.nextInt(4) : 3);
            try (LocalHost host = new LocalHost(engine, scheduler, disk)) {
                Job job = host.submit(dag.toPlan(), config);
                for (int steps = random.nextInt(30 + 20 * run); steps > 0; steps--) {
                    scheduler.step();
                }
                job.suspend();
                if (job.getStatus().isTerminal()) {
                    job.join();
                    assertThat(run).as("restores").isPositive();
                    return results;
                }
            }
        }
    }

    private static void assertRestores(List<Object> expected, boolean rescales, Function<Dag, Vertex> graph) {
        for (long seed = 0; seed < SEEDS; seed++) {
            assertThat(runWithRestores(seed, rescales, graph))
                    .as("seed %d", seed)
                    .containsExactlyInAnyOrderElementsOf(expected);
        }
    }

    private static Vertex sumBy(Dag dag, Fn<Long, ?> edgeKey) {
        Vertex sum = dag.newVertex("sum", Processors.groupAndAccumulate(TENS, () -> 0L, Long::sum));
        dag.edge(between(Graphs.numbers(dag, "in", COUNT), sum).partitioned(edgeKey));
        return sum;
    }

    @Test
    void aPartitionedFoldRestoresAtAnyParallelism() {
        assertRestores(SUMS_BY_TENS, true, dag -> sumBy(dag, TENS));
        assertRestores(SUMS_BY_TENS, true, dag -> sumBy(dag, n -> n % 10));
    }

    @Test
    void aFoldPartitionedByAnotherKeyRestoresOnlyAtItsParallelism() {
        assertRestores(SUMS_BY_TENS, false, dag -> sumBy(dag, n -> n % 5));
        assertThatThrownBy(() -> assertRestores(SUMS_BY_TENS, true, dag -> sumBy(dag, n -> n % 5)))
                .isInstanceOf(JobFailedException.class)
                .hasMessageContainingAll("\"sum\"", "Set localParallelism");
    }

    @Test
    void aTwoStageFoldRestoresAtAnyParallelism() {
        Fn<Map.Entry<Long, Long>, Long> key = Map.Entry::getKey;
        assertRestores(SUMS_BY_TENS, true, dag -> {
            Vertex part = dag.newVertex("part", Processors.groupAndAccumulate(TENS, () -> 0L, Long::sum));
            Vertex sum = dag.newVertex(
                    "sum", Processors.groupAndAccumulate(key, () -> 0L, (total, entry) -> total + entry.getValue()));
            dag.edge(between(dag.newVertex("in", Counter::new), part))
                    .edge(between(part, sum).partitioned(key));
            return sum;
        });
    }

    @Test
    void unkeyedFoldsRestoreAtAnyParallelism() {
        for (UnaryOperator<Edge> routing : List.<UnaryOperator<Edge>>of(Edge::allToOne, Edge::broadcast)) {
            assertRestores(List.of((long) COUNT), true, dag -> {
                Vertex count = dag.newVertex("count", Processors.countDistinct());
                Vertex most = dag.newVertex("most", Processors.<Long, Long>accumulate(() -> 0L, Math::max))
                        .localParallelism(1);
                dag.edge(routing.apply(between(Graphs.numbers(dag, "in", COUNT), count)))
                        .edge(between(count, most));
                return most;
            });
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void waitingInputAndCompletedEdgesRestoreAtAnyParallelism(boolean diamond) {
        assertRestores(SUMS_BY_TENS, true, dag -> {
            Vertex in = Graphs.numbers(dag, "in", COUNT);
            Vertex sum = dag.newVertex("sum", SumAfterBroadcast::new);
            Edge.Start table = diamond ? Edge.from(in, 1) : Edge.from(Graphs.numbers(dag, "table", COUNT));
            dag.edge(between(in, sum).partitioned(TENS))
                    .edge(table.to(sum, 1).broadcast().priority(-1));
            return sum;
        });
    }
}
