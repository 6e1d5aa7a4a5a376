package dev.penstock.cluster;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import dev.penstock.Penstock;
import dev.penstock.aggregate.Aggregates;
import dev.penstock.function.Fn;
import dev.penstock.io.Sinks;
import dev.penstock.io.Sources;
import dev.penstock.job.Failure;
import dev.penstock.pipeline.Pipeline;
import dev.penstock.pipeline.Stage;
import dev.penstock.state.SetState;
import dev.penstock.state.StateSpec;
import dev.penstock.state.StateSpecs;
import dev.penstock.window.Windows;
import java.time.Duration;
import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentMap;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The results that every host must give. Stages have four tasks, so on two members half of all items travel. */
abstract class ResultContract {
    record Click(String user, long ad, long timeMillis) {}

    record Visit(String user, Colour colour) {}

    enum Colour {
        RED,
        GREEN
    }

    abstract Penstock engine();

    static Click click(long index) {
        return new Click("user " + index * 7919 % 211, index * 31 % 17, index / 10);
    }

    static Stage<Click> clicks(long count) {
        return Pipeline.create().readFrom(Sources.generate(count, ResultContract::click));
    }

    static Stream<Click> expectedClicks(long count) {
        return LongStream.range(0, count).mapToObj(ResultContract::click);
    }

    private <K, V> Map<K, V> collectMap(Stage<Map.Entry<K, V>> stage) {
        return engine().collect(stage).stream().collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    @Test
    void limitEndsAnEndlessSourceInEveryTask() {
        Stage<Long> first = Pipeline.create()
                .readFrom(Sources.builder("counters", 4, (context, split) -> new long[1])
                        .<Long>endless((next, out) -> out.add(next[0]++)))
                .withoutTimestamps()
                .limit(100);
        assertThat(engine().collect(first)).hasSize(100);
    }

    @Test
    void countsByKeysOfEveryKind() {
        List<Fn<Click, Object>> keys = List.of(
                Click::user,
                Click::ad,
                click -> "a long and ünïcode " + click.user(),
                click -> new Visit(click.user(), click.ad() % 2 == 0 ? Colour.RED : Colour.GREEN));
        for (Fn<Click, Object> key : keys) {
            Map<Object, Long> expected =
                    expectedClicks(20_000).collect(groupingBy(click -> apply(key, click), counting()));
            assertThat(collectMap(clicks(20_000).groupingKey(key).aggregate(Aggregates.counting())))
                    .isEqualTo(expected);
        }
    }

    private static Object apply(Fn<Click, Object> key, Click click) {
        try {
            return key.apply(click);
        } catch (Exception e) {
            throw new AssertionError(e);
        }
    }

    @Test
    void accumulatorsThatAreObjectsCombine() {
        Map<String, Set<Long>> ads = collectMap(
                clicks(1000).groupingKey(Click::user).aggregate(Aggregates.mapping(Click::ad, Aggregates.toSet())));
        assertThat(ads)
                .isEqualTo(expectedClicks(1000)
                        .collect(groupingBy(Click::user, Collectors.mapping(Click::ad, Collectors.toSet()))));
    }

    @Test
    void aCollectorsContainerNeedsNoCodec() {
        Stage<String> joined = clicks(1000)
                .map(click -> "x")
                .rebalance()
                .aggregate(Aggregates.fromSupplier(() -> Collectors.joining(",")));
        assertThat(engine().collect(joined)).containsExactly("x,".repeat(999) + "x");
    }

    @Test
    void anAggregateOfNothingGivesOneResult() {
        assertThat(engine().collect(clicks(0).aggregate(Aggregates.counting()))).containsExactly(0L);
    }

    @Test
    void slidingWindowsCountEachEventInEachOfItsWindows() {
        List<String> counts = engine().collect(clicks(50_000)
                .addTimestamps(Click::timeMillis, Duration.ZERO)
                .groupingKey(Click::ad)
                .window(Windows.sliding(Duration.ofMillis(1000), Duration.ofMillis(500)))
                .aggregate(Aggregates.counting())
                .map(window -> window.key() + "@" + window.start() + "=" + window.result()));
        Map<String, Long> expected = expectedClicks(50_000)
                .flatMap(click ->
                        Stream.of(0, 500).map(back -> click.ad() + "@" + (click.timeMillis() / 500 * 500 - back)))
                .collect(groupingBy(window -> window, counting()));
        assertThat(counts)
                .containsExactlyInAnyOrderElementsOf(
                        expected.entrySet().stream().map(Object::toString).toList());
    }

    @Test
    void keyedStateSeesEveryItemOfItsKey() {
        StateSpec<SetState<Long>> seen = StateSpecs.set("seen");
        List<String> firsts = engine().collect(clicks(300_000)
                .groupingKey(Click::user)
                .<String>process((click, context) -> {
                    if (context.state(seen).addIfAbsent(click.ad()).read()) {
                        context.emit(click.user() + "/" + click.ad());
                    }
                }));
        assertThat(firsts.stream().sorted().toList())
                .isEqualTo(expectedClicks(300_000)
                        .map(click -> click.user() + "/" + click.ad())
                        .distinct()
                        .sorted()
                        .toList());
    }

    @Test
    void aHashJoinSeesTheWholeTableEverywhere() {
        Pipeline pipeline = Pipeline.create();
        Stage<Long> table = pipeline.readFrom(Sources.generate(17, ad -> ad));
        Stage<Long> joined = pipeline.readFrom(Sources.generate(10_000, ResultContract::click))
                .hashJoin(table, Click::ad, ad -> ad, (click, ad) -> ad);
        assertThat(engine().collect(joined.aggregate(Aggregates.summingLong(ad -> ad))))
                .containsExactly(expectedClicks(10_000).mapToLong(Click::ad).sum());
    }

    @Test
    void functionsMayCapturePlainRecords() {
        Click wanted = click(3);
        List<Click> items = List.of(click(1), click(3), click(5));
        assertThat(engine().collect(Pipeline.create()
                        .readFrom(Sources.items(items))
                        .rebalance()
                        .filter(click -> click.equals(wanted))))
                .containsExactly(wanted);
    }

    @Test
    void failuresFlowOnWithTheirCause() {
        Stage<Integer> parsed = Pipeline.create()
                .readFrom(Sources.items(List.of("1", "x", "y", "z", "w")))
                .rebalance()
                .map(Integer::parseInt);
        parsed.writeTo(Sinks.noop());
        assertThat(engine().collect(parsed.failures().rebalance()))
                .allMatch(failure -> failure.cause() instanceof NumberFormatException)
                .extracting(Failure::item)
                .containsExactlyInAnyOrder("x", "y", "z", "w");
    }

    @Test
    void jobsReadAndWriteMapsAndLists() {
        Map<Visit, Click> expected = expectedClicks(211)
                .collect(Collectors.toMap(click -> new Visit(click.user(), Colour.RED), click -> click));
        engine().<Visit, Click>getMap("in").putAll(expected);
        engine().<Click>getList("list in").addAll(expectedClicks(5000).toList());
        Pipeline pipeline = Pipeline.create();
        pipeline.readFrom(Sources.<Visit, Click>map("in")).writeTo(Sinks.map("out"));
        pipeline.readFrom(Sources.<Click>list("list in")).writeTo(Sinks.list("list out"));
        engine().newJob(pipeline).join();

        assertThat(new HashMap<>(engine().<Visit, Click>getMap("out"))).isEqualTo(expected);
        assertThat(new ArrayList<>(engine().<Click>getList("list out")))
                .isEqualTo(expectedClicks(5000).toList());
    }

    @Test
    void aMapFindsAKeyWhicheverCollectionsHoldItsParts() {
        ConcurrentMap<Object, String> map = engine().getMap("by content");
        map.put(List.of(new LinkedHashSet<>(List.of("a", "b")), Map.of(1, 2, 3, 4), Map.entry(5, 6)), "found");
        Object equal = Arrays.asList(
                new LinkedHashSet<>(List.of("b", "a")),
                new HashMap<>(Map.of(3, 4, 1, 2)),
                new AbstractMap.SimpleEntry<>(5, 6));
        assertThat(map.get(equal)).isEqualTo("found");
        assertThat(new ArrayList<>(map.keySet())).containsExactly(equal);
    }

    @Test
    void mapsAndListsAreOrdinaryCollections() {
        ConcurrentMap<Visit, int[]> map = engine().getMap("ordinary");
        Visit key = new Visit("a", Colour.GREEN);
        assertThat(map.putIfAbsent(key, new int[] {1})).isNull();
        map.merge(key, new int[] {2}, (old, added) -> new int[] {old[0] + added[0]});
        assertThat(map.get(new Visit("a", Colour.GREEN))).containsExactly(3);
        assertThat(map.remove(key, new int[] {4})).isFalse();
        map.keySet().removeIf(key::equals);
        assertThat(map.size()).isZero();

        List<Object> list = engine().getList("ordinary");
        list.addAll(List.of("a", key, 3L, "a", new byte[] {7}));
        list.removeIf("a"::equals);
        list.set(1, 4L);
        assertThat(list.toArray()).containsExactly(key, 4L, new byte[] {7});
    }
}
