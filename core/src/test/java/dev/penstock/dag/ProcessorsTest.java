package dev.penstock.dag;

import static dev.penstock.dag.Edge.between;
import static dev.penstock.dag.Processors.accumulate;
import static dev.penstock.dag.Processors.collect;
import static dev.penstock.dag.Processors.countDistinct;
import static dev.penstock.dag.Processors.groupAndAccumulate;
import static dev.penstock.dag.Processors.groupAndCollect;
import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.penstock.Penstock;
import dev.penstock.aggregate.Aggregates;
import dev.penstock.function.Fn;
import dev.penstock.function.SupplierFn;
import dev.penstock.job.EngineConfig;
import java.io.IOException;
import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ProcessorsTest {
    private static final Fn<String, Character> INITIAL = word -> word.charAt(0);
    private static final Object[] WORDS = {"ant", "bee", "ape", "ant"};

    private final Penstock engine = Penstock.embedded(new EngineConfig().setThreads(3));

    @AfterEach
    void close() {
        engine.close();
    }

    private List<Object> through(ProcessorSupplier supplier, Object... items) {
        return Graphs.through(engine, supplier, items);
    }

    @Test
    void mapSkipsNulls() {
        ProcessorSupplier map = Processors.map((Integer n) -> n == 2 ? null : n * 10);
        assertThat(through(map, 1, 2, 3)).containsExactly(10, 30);
        assertThat(through(map)).isEmpty();
    }

    @Test
    void filterKeepsWhatPasses() {
        ProcessorSupplier odd = Processors.filter((Integer n) -> n % 2 == 1);
        assertThat(through(odd, 1, 2, 3)).containsExactly(1, 3);
        assertThat(through(odd)).isEmpty();
    }

    @Test
    void flatMapEmitsEachTraverserInOrderAndSkipsNull() {
        ProcessorSupplier twice = Processors.flatMap((Integer n) -> n == 2 ? null : Traversers.traverseArray(n, -n));
        assertThat(through(twice, 1, 2, 3)).containsExactly(1, -1, 3, -3);
        assertThat(through(twice)).isEmpty();
    }

    @Test
    void whatATraverserThrowsIsTheCauseOfTheFailure() {
        IOException cause = new IOException("torn");
        Traverser<Object> failing = () -> {
            throw cause;
        };
        assertThatThrownBy(() -> through(Processors.flatMap(item -> failing), "x"))
                .hasMessageContaining("\"subject\" failed on")
                .hasCause(cause);
    }

    @Test
    void accumulateReplacesItsValueInOrderOfArrival() {
        assertThat(through(accumulate(() -> ">", (text, word) -> text + word), "a", "b", "c"))
                .containsExactly(">abc");
        assertThat(through(accumulate(() -> ">", (text, word) -> text + word))).containsExactly(">");
    }

    @Test
    void accumulateFinishes() {
        ProcessorSupplier length =
                Processors.<String, String, Integer>accumulate(() -> "", String::concat, String::length);
        assertThat(through(length, WORDS)).containsExactly(12);
        assertThat(through(length)).containsExactly(0);
        assertThat(through(accumulate(() -> 0, (n, item) -> n + 1, n -> null), WORDS))
                .isEmpty();
    }

    @Test
    void collectFillsAContainer() {
        ProcessorSupplier list = collect(ArrayList<Object>::new, List::add);
        assertThat(through(list, WORDS)).containsExactly(List.of(WORDS));
        assertThat(through(list)).containsExactly(List.of());
    }

    @Test
    void collectFinishes() {
        ProcessorSupplier size = collect(HashSet<Object>::new, Set::add, Set::size);
        assertThat(through(size, WORDS)).containsExactly(3);
        assertThat(through(size)).containsExactly(0);
    }

    @Test
    void groupAndAccumulateByTheItem() {
        ProcessorSupplier count = groupAndAccumulate(() -> 0, (n, word) -> n + 1);
        assertThat(through(count, WORDS))
                .containsExactlyInAnyOrder(entry("ant", 2), entry("bee", 1), entry("ape", 1))
                .hasOnlyElementsOfType(AbstractMap.SimpleImmutableEntry.class);
        assertThat(through(count)).isEmpty();
    }

    @Test
    void groupAndAccumulateByAKey() {
        ProcessorSupplier join = groupAndAccumulate(INITIAL, () -> "", String::concat);
        assertThat(through(join, WORDS)).containsExactlyInAnyOrder(entry('a', "antapeant"), entry('b', "bee"));
        assertThat(through(join)).isEmpty();
    }

    @Test
    void groupAndAccumulateFinishesAndSkipsNull() {
        ProcessorSupplier many =
                groupAndAccumulate(INITIAL, () -> 0, (n, word) -> n + 1, (key, n) -> n > 1 ? key + "=" + n : null);
        assertThat(through(many, WORDS)).containsExactly("a=3");
        assertThat(through(many)).isEmpty();
    }

    @Test
    void groupAndCollectByTheItem() {
        ProcessorSupplier lists = groupAndCollect(ArrayList<Object>::new, List::add);
        assertThat(through(lists, 1, 2, 1)).containsExactlyInAnyOrder(entry(1, List.of(1, 1)), entry(2, List.of(2)));
        assertThat(through(lists)).isEmpty();
    }

    @Test
    void groupAndCollectByAKey() {
        ProcessorSupplier lists = groupAndCollect(INITIAL, ArrayList<String>::new, List::add);
        assertThat(through(lists, WORDS))
                .containsExactlyInAnyOrder(entry('a', List.of("ant", "ape", "ant")), entry('b', List.of("bee")));
        assertThat(through(lists)).isEmpty();
    }

    @Test
    void groupAndCollectFinishesAndSkipsNull() {
        ProcessorSupplier sets = groupAndCollect(
                INITIAL, TreeSet<String>::new, Set::add, (key, set) -> key == 'b' ? null : key + "" + set);
        assertThat(through(sets, WORDS)).containsExactly("a[ant, ape]");
        assertThat(through(sets)).isEmpty();
    }

    @Test
    void aggregatesServeAsFolds() {
        assertThat(through(Processors.aggregate(Aggregates.counting()), WORDS)).containsExactly(4L);
        assertThat(through(Processors.aggregate(Aggregates.counting()))).containsExactly(0L);
        assertThat(through(Processors.groupAndAggregate(INITIAL, Aggregates.counting()), WORDS))
                .containsExactlyInAnyOrder(entry('a', 3L), entry('b', 1L));
    }

    @Test
    void countDistinctEmitsALong() {
        assertThat(through(countDistinct(), WORDS)).containsExactly(3L);
        assertThat(through(countDistinct(INITIAL), WORDS)).containsExactly(2L);
        assertThat(through(countDistinct())).containsExactly(0L);
        assertThat(through(countDistinct(INITIAL))).containsExactly(0L);
    }

    @Test
    void nullKeysAndAccumulatorsFailByName() {
        assertThatThrownBy(() -> through(countDistinct(word -> null), WORDS))
                .hasMessageContainingAll("\"subject\"", "key is null");
        assertThatThrownBy(() -> through(groupAndAccumulate(word -> null, () -> 0, (n, word) -> n), WORDS))
                .hasMessageContainingAll("\"subject\"", "key is null");
        assertThatThrownBy(() -> through(accumulate(() -> 0, (n, word) -> null), WORDS))
                .hasMessageContainingAll("\"subject\"", "null as the accumulator");
    }

    @Test
    void eachInstanceEmitsOneResultOfWhatItGot() {
        Dag dag = new Dag();
        Vertex count =
                dag.newVertex("count", accumulate(() -> 0, (n, item) -> n + 1)).localParallelism(4);
        dag.edge(between(Graphs.numbers(dag, "in", 10), count).partitioned(item -> "one key"));
        assertThat(Graphs.results(engine, dag, count)).containsExactlyInAnyOrder(10, 0, 0, 0);
    }

    @Test
    void theKeyOfAFoldNeedNotBeThatOfItsEdge() {
        for (ProcessorSupplier fold : List.of(
                accumulate(() -> 0, (n, word) -> n + 1),
                groupAndAccumulate(INITIAL, () -> 0, (n, word) -> n + 1, (key, n) -> key == 'a' ? n + 1 : null))) {
            Dag dag = new Dag();
            Vertex count = dag.newVertex("count", fold).localParallelism(1);
            dag.edge(between(Graphs.items(dag, "in", List.of(WORDS)), count).partitioned(word -> word));
            assertThat(Graphs.results(engine, dag, count)).containsExactly(4);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 5000})
    void mapsAreCopiedWithEachEntryOnce(int size) {
        IntStream.range(0, size).forEach(i -> engine.getMap("from").put(i, "v" + i));
        Dag dag = new Dag();
        Vertex read = dag.newVertex("read", Processors.readMap("from")).localParallelism(4);
        dag.edge(Edge.from(read, 1).to(dag.newVertex("write", Processors.writeMap("to"))));
        assertThat(Graphs.results(engine, dag, read)).hasSize(size).doesNotHaveDuplicates();
        assertThat(engine.getMap("to")).isEqualTo(engine.getMap("from"));
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 5000})
    void listsAreCopiedOnceAndInOrder(int size) {
        IntStream.range(0, size).forEach(engine.getList("from")::add);
        Dag dag = new Dag();
        Vertex read = dag.newVertex("read", Processors.readList("from")).localParallelism(4);
        assertThat(Graphs.results(engine, dag, read)).isEqualTo(engine.getList("from"));
    }

    @Test
    void noopConsumesAndEmitsNothing() {
        assertThat(through(Processors.noop(), WORDS)).isEmpty();
        assertThat(through(ProcessorSupplier.of(NoopP::new))).isEmpty();
    }

    @Test
    void nonCooperativeVerticesRunOnTheirOwnThreads() {
        Fn<Object, String> thread = item -> Thread.currentThread().getName();
        assertThat(through(Processors.map(thread), 1))
                .singleElement()
                .asString()
                .matches("penstock-\\d");
        assertThat(through(Processors.nonCooperative(Processors.map(thread)), 1))
                .containsExactly("penstock-subject#0");
        assertThat(through(Processors.nonCooperative(accumulate(() -> "", (name, item) -> thread.apply(item))), 1))
                .containsExactly("penstock-subject#0");
        SupplierFn<Processor> custom = () -> new AbstractProcessor() {
            @Override
            public boolean complete() throws Exception {
                emit(thread.apply(this));
                return true;
            }
        };
        assertThat(through(Processors.nonCooperative(custom))).containsExactly("penstock-subject#0");
    }
}
