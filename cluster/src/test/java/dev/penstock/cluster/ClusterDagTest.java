package dev.penstock.cluster;

import static dev.penstock.dag.Edge.between;
import static org.assertj.core.api.Assertions.assertThat;

import dev.penstock.Penstock;
import dev.penstock.aggregate.Aggregates;
import dev.penstock.dag.AbstractProcessor;
import dev.penstock.dag.Dag;
import dev.penstock.dag.Edge;
import dev.penstock.dag.ProcessorSupplier;
import dev.penstock.dag.Processors;
import dev.penstock.dag.Vertex;
import dev.penstock.function.Fn;
import dev.penstock.io.Sources;
import dev.penstock.job.ClientConfig;
import dev.penstock.pipeline.Pipeline;
import dev.penstock.pipeline.Stage;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class ClusterDagTest {
    private final Penstock engine = TwoMembers.connect();
    private final Dag dag = new Dag();

    /** As a source it emits its member's number; otherwise it puts that number behind each item. */
    private static final class Stamp extends AbstractProcessor {
        private final int member;
        private boolean fed;

        Stamp(int member) {
            this.member = member;
        }

        static ProcessorSupplier twoEach(int member, int members) {
            return count -> List.of(new Stamp(member), new Stamp(member));
        }

        @Override
        protected boolean tryProcess(int ordinal, Object item) {
            emit(item + ">" + member);
            return true;
        }

        @Override
        public boolean completeEdge(int ordinal) {
            fed = true;
            return true;
        }

        @Override
        public boolean complete() {
            if (!fed) {
                emit(member);
            }
            return true;
        }
    }

    @AfterEach
    void disconnect() {
        engine.close();
    }

    private List<Object> route(String list, UnaryOperator<Edge> routing) {
        Vertex from = dag.newVertex("from", Stamp::twoEach).localParallelism(2);
        Vertex to = dag.newVertex("to", Stamp::twoEach).localParallelism(2);
        dag.edge(routing.apply(between(from, to)))
                .edge(between(to, dag.newVertex("write", Processors.writeList(list))));
        engine.newJob(dag).join();
        return List.copyOf(engine.getList(list));
    }

    @Test
    void anEdgeSpansTheCluster() {
        assertThat(route("spanning", Edge::allToOne)).containsExactlyInAnyOrder("0>0", "0>0", "1>0", "1>0");
    }

    @Test
    void aLocalEdgeStaysOnItsMember() {
        assertThat(route("local", edge -> edge.allToOne().local()))
                .containsExactlyInAnyOrder("0>0", "0>0", "1>1", "1>1");
    }

    @Test
    void oneMemberGivesTheTotalBehindAllToOne() {
        Vertex read = dag.newVertex("read", Processors.read(Sources.generate(50, i -> i)));
        Vertex count = dag.newVertex("count", Processors.countDistinct()).localParallelism(1);
        dag.edge(between(read, count).allToOne())
                .edge(between(count, dag.newVertex("write", Processors.writeList("total"))));
        engine.newJob(dag).join();
        assertThat(List.copyOf(engine.getList("total"))).containsExactly(50L);
    }

    @Test
    void aTwoStageCountReadsAMapOnce() {
        engine.getMap("numbers").putAll(IntStream.range(0, 300).boxed().collect(Collectors.toMap(i -> i, i -> i % 3)));
        Fn<Map.Entry<Integer, Integer>, Integer> key = Map.Entry::getKey;
        Fn<Map.Entry<Integer, Integer>, Integer> value = Map.Entry::getValue;
        Vertex read = dag.newVertex("read", Processors.readMap("numbers"));
        Vertex count = dag.newVertex("count", Processors.groupAndAccumulate(value, () -> 0, (n, entry) -> n + 1));
        Vertex sum =
                dag.newVertex("sum", Processors.groupAndAccumulate(key, () -> 0, (n, part) -> n + part.getValue()));
        dag.edge(between(read, count).partitioned(value).local())
                .edge(between(count, sum).partitioned(key));
        dag.edge(between(sum, dag.newVertex("write", Processors.writeMap("counts"))));
        engine.newJob(dag).join();
        assertThat(Map.copyOf(engine.getMap("counts"))).isEqualTo(Map.of(0, 100, 1, 100, 2, 100));
    }

    @Test
    void anEmbeddedGraphReachesTheMapsAndListsOfACluster() {
        ClientConfig cluster = TwoMembers.clientConfig();
        engine.getMap("far map").put("a", 1);
        engine.getList("far list").addAll(List.of(3, 1, 2));
        dag.edge(between(
                dag.newVertex("read map", Processors.readMap("far map", cluster)),
                dag.newVertex("write map", Processors.writeMap("map copy", cluster))));
        dag.edge(between(
                dag.newVertex("read list", Processors.readList("far list", cluster)),
                dag.newVertex("write list", Processors.writeList("list copy", cluster))));
        try (Penstock embedded = Penstock.embedded()) {
            embedded.newJob(dag).join();
        }
        assertThat(Map.copyOf(engine.getMap("map copy"))).isEqualTo(Map.of("a", 1));
        assertThat(List.copyOf(engine.getList("list copy"))).containsExactly(3, 1, 2);
    }

    @Test
    void eachMemberHasTheWholeTableOfAHashJoin() {
        Stage<Long> keys = Pipeline.create().readFrom(Sources.generate(20_000, i -> i));
        Stage<Long> pairs = keys.hashJoin(keys, key -> (key + 1) % 20_000, key -> key, (item, row) -> row)
                .aggregate(Aggregates.countingDistinct());
        assertThat(engine.collect(pairs)).containsExactly(20_000L);
    }
}
