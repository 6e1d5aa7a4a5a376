package dev.penstock.dag;

import static dev.penstock.dag.Edge.between;
import static org.assertj.core.api.Assertions.assertThat;

import dev.penstock.Penstock;
import dev.penstock.job.Failure;
import dev.penstock.operator.Routing;
import java.util.Collections;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class EdgeTest {
    private final Penstock engine = Penstock.embedded(Graphs.tinyQueues());
    private final Dag dag = new Dag();

    private record Arrival(int instance, int ordinal, Object item) {}

    private static final class Recording extends AbstractProcessor {
        private int index;

        @Override
        protected void init(ProcessorContext context) {
            index = context.index();
        }

        @Override
        protected boolean tryProcess(int ordinal, Object item) {
            emit(new Arrival(index, ordinal, item));
            return true;
        }
    }

    /** Emits each run of calls as its kind, ordinal and length. */
    private static final class Runs extends AbstractProcessor {
        private String current = "";
        private long length;

        @Override
        protected boolean tryProcess(int ordinal, Object item) {
            return next("items " + ordinal);
        }

        @Override
        public boolean completeEdge(int ordinal) {
            return next("end " + ordinal);
        }

        @Override
        public boolean complete() {
            return next("");
        }

        private boolean next(String call) {
            if (!call.equals(current) && length > 0) {
                emit(current + " x" + length);
                length = 0;
            }
            current = call;
            length++;
            return true;
        }
    }

    @AfterEach
    void close() {
        engine.close();
    }

    private List<Arrival> route(UnaryOperator<Edge> routing) {
        Vertex record = dag.newVertex("record", Recording::new).localParallelism(3);
        dag.edge(routing.apply(between(Graphs.numbers(dag, "in", 90).localParallelism(3), record)));
        return Graphs.results(engine, dag, record).stream()
                .map(Arrival.class::cast)
                .toList();
    }

    @Test
    void byDefaultEachItemGoesToOneOfAllInstances() {
        List<Arrival> arrivals = route(edge -> edge);
        assertThat(arrivals).extracting(Arrival::item).hasSize(90).doesNotHaveDuplicates();
        assertThat(arrivals).extracting(Arrival::instance).containsOnly(0, 1, 2);
    }

    @Test
    void aPartitionedEdgeKeepsEachKeyTogether() {
        List<Arrival> arrivals =
                route(edge -> edge.partitioned((Long n) -> n % 30).local());
        assertThat(arrivals).hasSize(90).extracting(Arrival::instance).containsOnly(0, 1, 2);
        assertThat(arrivals.stream()
                        .map(a -> List.of(a.instance, (Long) a.item % 30))
                        .distinct())
                .hasSize(30);
    }

    @Test
    void allToOne() {
        assertThat(route(Edge::allToOne))
                .hasSize(90)
                .extracting(Arrival::instance)
                .containsOnly(0);
    }

    @Test
    void broadcast() {
        assertThat(route(Edge::broadcast)).hasSize(270).doesNotHaveDuplicates();
    }

    @Test
    void anIsolatedEdgeConnectsEqualIndexes() {
        assertThat(route(Edge::isolated)).hasSize(90).allMatch(a -> (Long) a.item % 3 == a.instance);
    }

    @Test
    void aLocalEdgeConnectsTheTasksOfOneMember() {
        Routing local = Routing.ROUND_ROBIN.onMember();
        assertThat(IntStream.range(0, 6).filter(to -> local.connects(1, 4, to, 6, 2)))
                .containsExactly(1, 3, 5);
        assertThat(IntStream.range(0, 6).filter(to -> local.connects(0, 1, to, 6, 2)))
                .hasSize(6);
    }

    @Test
    void ordinalsTellEdgesApartAtBothEnds() {
        Vertex split = dag.newVertex("split", () -> new AbstractProcessor() {
            @Override
            protected boolean tryProcess(int ordinal, Object item) {
                emit((int) ((Long) item % 2), item);
                return true;
            }
        });
        Vertex record = dag.newVertex("record", Recording::new);
        dag.edge(between(Graphs.numbers(dag, "in", 100), split));
        dag.edge(Edge.from(split, 0).to(record, 1)).edge(Edge.from(split, 1).to(record, 0));
        assertThat(Graphs.results(engine, dag, record))
                .hasSize(100)
                .allMatch(item -> item instanceof Arrival a && (Long) a.item % 2 != a.ordinal);
    }

    @Test
    void aDiamondWithAPriorityEdgeFinishesOnInputFarLargerThanItsQueues() {
        Vertex in = Graphs.numbers(dag, "in", 200_000);
        Vertex left = dag.newVertex("left", Processors.map(n -> n));
        Vertex right = dag.newVertex("right", PassP::new);
        Vertex join = dag.newVertex("join", Runs::new).localParallelism(1);
        dag.edge(Edge.from(in, 0).to(left)).edge(Edge.from(in, 1).to(right));
        dag.edge(Edge.from(left).to(join, 0)).edge(Edge.from(right).to(join, 1).priority(-1));
        assertThat(Graphs.results(engine, dag, join))
                .containsExactly("items 1 x200000", "end 1 x1", "items 0 x200000", "end 0 x1");
    }

    @Test
    void twoVerticesThatWaitCrosswiseFinish() {
        Vertex a = Graphs.numbers(dag, "a", 20_000);
        Vertex b = Graphs.numbers(dag, "b", 20_000);
        Vertex first = dag.newVertex("first", Runs::new).localParallelism(1);
        Vertex second = dag.newVertex("second", NoopP::new);
        dag.edge(Edge.from(a, 0).to(first, 0)).edge(Edge.from(b, 0).to(first, 1).priority(1));
        dag.edge(Edge.from(b, 1).to(second, 0))
                .edge(Edge.from(a, 1).to(second, 1).priority(1));
        assertThat(Graphs.results(engine, dag, first))
                .containsExactly("items 0 x20000", "end 0 x1", "items 1 x20000", "end 1 x1");
    }

    @Test
    void builtInVerticesHonourThreePriorities() {
        for (ProcessorSupplier builtIn :
                List.of(Processors.map(item -> item), Processors.accumulate(() -> "", (text, item) -> text + item))) {
            Dag three = new Dag();
            Vertex vertex = three.newVertex("subject", builtIn).localParallelism(1);
            for (int i = 0; i < 3; i++) {
                three.edge(Edge.from(Graphs.items(three, "in" + i, Collections.nCopies(100, i)))
                        .to(vertex, i)
                        .priority(-i));
            }
            assertThat(Graphs.results(engine, three, vertex).stream()
                            .map(Object::toString)
                            .collect(Collectors.joining()))
                    .isEqualTo("2".repeat(100) + "1".repeat(100) + "0".repeat(100));
        }
    }

    @Test
    void onlyTheInstanceBehindAllToOneGivesATotal() {
        Vertex count = dag.newVertex("count", Processors.countDistinct()).localParallelism(3);
        dag.edge(between(Graphs.numbers(dag, "in", 90), count).allToOne());
        assertThat(Graphs.results(engine, dag, count)).containsExactly(90L);
    }

    @Test
    void aTotalOfNothingIsGivenOnceAlsoSomeVerticesBehindAllToOne() {
        Vertex none = dag.newVertex("none", Processors.filter(item -> false));
        Vertex count = dag.newVertex("count", Processors.countDistinct());
        dag.edge(between(Graphs.numbers(dag, "in", 90), none).allToOne()).edge(between(none, count));
        assertThat(Graphs.results(engine, dag, count)).containsExactly(0L);
    }

    @Test
    void aProcessorThatCanGetNothingIsNotCompleted() {
        Vertex runs = dag.newVertex("runs", Runs::new);
        dag.edge(between(Graphs.numbers(dag, "in", 90), runs).allToOne());
        assertThat(Graphs.results(engine, dag, runs)).containsExactly("items 0 x90", "end 0 x1");
    }

    @Test
    void failuresLeaveOverAnEdgeOfTheirOwn() {
        Vertex parse = dag.newVertex("parse", Processors.map((String text) -> Long.valueOf(text)));
        Vertex invert = dag.newVertex("invert", () -> new AbstractProcessor() {
            @Override
            protected boolean tryProcess(int ordinal, Object item) {
                emit(10 / (Long) item);
                return true;
            }
        });
        Vertex bad = dag.newVertex("bad", Processors.writeList("bad"));
        dag.edge(between(Graphs.items(dag, "in", List.of("5", "x", "0")), parse))
                .edge(between(parse, invert))
                .edge(parse.failures().to(bad))
                .edge(invert.failures().to(bad, 1));
        assertThat(Graphs.results(engine, dag, invert)).containsExactly(2L);
        assertThat(engine.<Failure>getList("bad"))
                .map(failure -> failure.stage() + " " + failure.item())
                .containsExactlyInAnyOrder("parse x", "invert 0");
    }
}
