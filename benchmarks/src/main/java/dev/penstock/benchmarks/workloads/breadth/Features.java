package dev.penstock.benchmarks.workloads.breadth;

import static dev.penstock.benchmarks.workloads.breadth.Input.fingerprint;

import dev.penstock.aggregate.Aggregate;
import dev.penstock.aggregate.Aggregates;
import dev.penstock.benchmarks.workloads.breadth.Input.Item;
import dev.penstock.benchmarks.workloads.breadth.Plain.PerItem;
import dev.penstock.benchmarks.workloads.breadth.Plain.SelfJoin;
import dev.penstock.function.Comparators;
import dev.penstock.function.SupplierFn;
import dev.penstock.function.ToLongFn;
import dev.penstock.pipeline.KeyedStage;
import dev.penstock.pipeline.Service;
import dev.penstock.pipeline.Stage;
import dev.penstock.state.CombiningState;
import dev.penstock.state.KeyedContext;
import dev.penstock.state.KeyedProcessor;
import dev.penstock.state.StateSpec;
import dev.penstock.state.StateSpecs;
import dev.penstock.window.Window;
import dev.penstock.window.Windows;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import java.util.stream.Collector;
import java.util.stream.Collectors;

/** The features that are not keyed state. */
final class Features {
    private static final Comparator<Item> BY_VALUE = Comparators.comparingLong(Item::value);
    private static final StateSpec<CombiningState<Item, Long>> COUNT =
            StateSpecs.combining("count", Aggregates.counting());

    static final List<Feature> STATELESS = List.of(
            new Feature("map", (items, input) -> items.map(Item::value), PerItem.MAP),
            new Feature("filter", (items, input) -> items.filter(PerItem::keeps).map(Item::value), PerItem.FILTER),
            new Feature("flatMap", (items, input) -> items.flatMap(item -> List.of(item.value())), PerItem.FLAT_MAP),
            new Feature(
                    "mapMulti",
                    (items, input) -> items.<Long>mapMulti((item, out) -> out.accept(item.value())),
                    PerItem.FLAT_MAP),
            new Feature(
                    "merge",
                    (items, input) -> items.filter(PerItem::isLeft)
                            .merge(items.filter(item -> !PerItem.isLeft(item)))
                            .map(Item::value),
                    PerItem.MERGE),
            new Feature("rebalance", (items, input) -> items.rebalance().map(Item::value), PerItem.REBALANCE),
            new Feature(
                    "partition",
                    (items, input) -> items.partition((item, tasks) -> (int) item.id() % tasks)
                            .map(Item::value),
                    PerItem.PARTITION),
            new Feature(
                    "mapUsingService",
                    (items, input) ->
                            items.mapUsingService(Service.shared(Object::new), (service, item) -> item.value()),
                    PerItem.MAP),
            new Feature(
                    "mapAsync",
                    (items, input) -> items.mapAsync(item -> CompletableFuture.completedFuture(item.value())),
                    PerItem.ASYNC));

    @SuppressWarnings(
            "NullAway") // A join's function may return null, which NullAway does not read from a type argument.
    static final List<Feature> JOINS = List.of(
            new Feature(
                    "intervalJoin",
                    (items, input) -> {
                        KeyedStage<Object, Item> keyed = timed(items, input);
                        return keyed.intervalJoin(keyed, Duration.ZERO, Duration.ZERO, SelfJoin.INTERVAL::result);
                    },
                    SelfJoin.INTERVAL),
            new Feature(
                    "asOfJoin",
                    (items, input) -> {
                        KeyedStage<Object, Item> keyed = timed(items, input);
                        return keyed.asOfJoin(keyed, SelfJoin.AS_OF::result);
                    },
                    SelfJoin.AS_OF));

    static final List<Feature> AGGREGATES = List.of(
            aggregate("counting", Aggregates.counting(), Collectors::counting, count -> count),
            aggregate(
                    "summingLong",
                    Aggregates.summingLong(Item::value),
                    () -> Collectors.summingLong(Item::value),
                    sum -> sum),
            aggregate(
                    "summingDouble",
                    Aggregates.summingDouble(Item::value),
                    () -> Collectors.summingDouble(Item::value),
                    Double::longValue),
            aggregate(
                    "summingBigDecimal",
                    Aggregates.summingBigDecimal(Features::amount),
                    () -> Collectors.reducing(BigDecimal.ZERO, Features::amount, BigDecimal::add),
                    BigDecimal::longValue),
            aggregate(
                    "averagingLong",
                    Aggregates.averagingLong(Item::value),
                    () -> Collectors.averagingLong(Item::value),
                    Double::longValue),
            aggregate(
                    "maxBy",
                    Aggregates.maxBy(BY_VALUE),
                    () -> Collectors.collectingAndThen(Collectors.maxBy(BY_VALUE), Optional::orElseThrow),
                    Item::value),
            aggregate(
                    "topN",
                    Aggregates.topN(3, BY_VALUE),
                    Features::topThree,
                    top -> top.get(top.size() - 1).value()),
            aggregate("toList", Aggregates.toList(), Collectors::toList, List::size),
            aggregate(
                    "toSet",
                    Aggregates.mapping(Features::tag, Aggregates.toSet()),
                    () -> Collectors.mapping(Features::tag, Collectors.toSet()),
                    Set::size),
            aggregate(
                    "countingDistinct",
                    Aggregates.countingDistinct(Item::value),
                    () -> Collectors.collectingAndThen(
                            Collectors.mapping(Item::value, Collectors.toSet()), set -> (long) set.size()),
                    count -> count),
            aggregate(
                    "groupingBy",
                    Aggregates.groupingBy(Features::tag, Aggregates.counting()),
                    () -> Collectors.groupingBy(Features::tag, Collectors.counting()),
                    Map::hashCode),
            aggregate(
                    "allOf",
                    Aggregates.allOf(Aggregates.counting(), Aggregates.summingLong(Item::value), Long::sum),
                    () -> Collectors.teeing(Collectors.counting(), Collectors.summingLong(Item::value), Long::sum),
                    sum -> sum),
            aggregate(
                    "from",
                    Aggregates.from(Collectors.summarizingLong(Item::value)),
                    () -> Collectors.summarizingLong(Item::value),
                    LongSummaryStatistics::getMax));

    static final List<Feature> WINDOWS = List.of(
            window("tumbling", Windows.tumbling(Duration.ofSeconds(2)), new Plain.Sliding(2000, 2000)),
            window(
                    "sliding",
                    Windows.sliding(Duration.ofSeconds(12), Duration.ofSeconds(4)),
                    new Plain.Sliding(12_000, 4000)),
            window("session", Windows.session(Duration.ofSeconds(1)), new Plain.Sessions(1000)),
            window(
                    "calendar",
                    Windows.calendar(ChronoUnit.HOURS, ZoneOffset.UTC),
                    new Plain.Sliding(3_600_000, 3_600_000)),
            new Feature(
                    "windowProcess",
                    (items, input) -> timed(items, input)
                            .window(Windows.tumbling(Duration.ofSeconds(2)))
                            .process(new WindowCount()),
                    new Plain.Sliding(2000, 2000)));

    private static final class WindowCount implements KeyedProcessor<Object, Item, Long> {
        @Override
        public void process(Item item, KeyedContext<Object, Long> context) {
            context.state(COUNT).add(item);
        }

        @Override
        public void onWindowEnd(KeyedContext<Object, Long> context) {
            context.emit(fingerprint(
                    context.key(), context.windowEnd() + context.state(COUNT).read()));
        }
    }

    private Features() {}

    private static <R> Feature aggregate(
            String name,
            Aggregate<Item, ?, R> aggregate,
            SupplierFn<Collector<Item, ?, R>> collector,
            ToLongFn<R> digest) {
        return new Feature(
                name,
                (items, input) -> items.groupingKey(input::key)
                        .aggregate(aggregate)
                        .map(result -> fingerprint(result.getKey(), digest.applyAsLong(result.getValue()))),
                new Plain.Fold<>(collector, digest));
    }

    private static Feature window(String name, Window window, Plain plain) {
        return new Feature(
                name,
                (items, input) -> timed(items, input)
                        .window(window)
                        .aggregate(Aggregates.counting())
                        .map(count -> fingerprint(count.key(), count.end() + count.result())),
                plain);
    }

    private static KeyedStage<Object, Item> timed(Stage<Item> items, Input input) {
        return items.addTimestamps(Item::timeMillis, Duration.ZERO).groupingKey(input::key);
    }

    static Long tag(Item item) {
        return item.value() % 16;
    }

    private static BigDecimal amount(Item item) {
        return BigDecimal.valueOf(item.value(), 2);
    }

    private static Collector<Item, ?, List<Item>> topThree() {
        BiConsumer<List<Item>, Item> add = (top, item) -> {
            int rank = top.size();
            while (rank > 0 && item.value() > top.get(rank - 1).value()) {
                rank--;
            }
            if (rank < 3) {
                top.add(rank, item);
                top.subList(Math.min(3, top.size()), top.size()).clear();
            }
        };
        return Collector.of(ArrayList::new, add, (top, other) -> {
            other.forEach(item -> add.accept(top, item));
            return top;
        });
    }
}
