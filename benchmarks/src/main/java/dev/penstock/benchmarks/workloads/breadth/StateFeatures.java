package dev.penstock.benchmarks.workloads.breadth;

import static dev.penstock.benchmarks.workloads.breadth.Input.fingerprint;
import static dev.penstock.benchmarks.workloads.breadth.Plain.NONE;

import dev.penstock.aggregate.Aggregates;
import dev.penstock.benchmarks.workloads.breadth.Input.Item;
import dev.penstock.state.BagState;
import dev.penstock.state.CombiningState;
import dev.penstock.state.KeyedContext;
import dev.penstock.state.KeyedProcessor;
import dev.penstock.state.MapState;
import dev.penstock.state.OrderedListState;
import dev.penstock.state.SetState;
import dev.penstock.state.StateSpec;
import dev.penstock.state.StateSpecs;
import dev.penstock.state.ValueState;
import dev.penstock.window.Windows;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** The features that keep state for each key. Their results do not depend on the order of a key's items. */
final class StateFeatures {
    private static final int GROUP = 8;
    private static final StateSpec<ValueState<Long>> VALUE = StateSpecs.value("value");
    private static final StateSpec<ValueState<Long>> EXPIRING = StateSpecs.value("expiring", Duration.ofHours(1));
    private static final StateSpec<SetState<Long>> SET = StateSpecs.set("set");
    private static final StateSpec<MapState<Long, Long>> MAP = StateSpecs.map("map");
    private static final StateSpec<BagState<Item>> BAG = StateSpecs.bag("bag");
    private static final StateSpec<OrderedListState<Item>> LIST = StateSpecs.orderedList("list");
    private static final StateSpec<CombiningState<Item, Long>> COUNT =
            StateSpecs.combining("count", Aggregates.counting());
    private static final Plain COUNTS = new Plain.Stateful<>(() -> new long[1], (count, item) -> ++count[0]);

    static final List<Feature> ALL = List.of(
            new Feature(
                    "rollingAggregate",
                    (items, input) -> items.groupingKey(input::key)
                            .rollingAggregate(Aggregates.counting())
                            .map(count -> fingerprint(count.getKey(), count.getValue())),
                    COUNTS),
            new Feature(
                    "mapStateful",
                    (items, input) -> items.groupingKey(input::key)
                            .mapStateful(() -> new long[1], (count, key, item) -> fingerprint(key, ++count[0])),
                    COUNTS),
            new Feature(
                    "distinct",
                    (items, input) ->
                            items.groupingKey(input::key).distinct().map(item -> fingerprint(input.key(item), 0)),
                    new Plain.Stateful<>(() -> new long[1], (count, item) -> count[0]++ == 0 ? 0 : NONE)),
            new Feature(
                    "countWindow",
                    (items, input) -> items.groupingKey(input::key)
                            .window(Windows.count(GROUP))
                            .aggregate(Aggregates.counting())
                            .filter(count -> count.result() == GROUP)
                            .map(count -> fingerprint(count.key(), count.end())),
                    new Plain.Stateful<>(
                            () -> new long[1], (count, item) -> ++count[0] % GROUP == 0 ? count[0] : NONE)),
            process("value", COUNTS, (item, context) -> emit(context, increment(context.state(VALUE)))),
            process("ttl", COUNTS, (item, context) -> emit(context, increment(context.state(EXPIRING)))),
            process("combining", COUNTS, (item, context) -> {
                context.state(COUNT).add(item);
                emit(context, context.state(COUNT).read());
            }),
            process(
                    "set",
                    new Plain.Stateful<Set<Long>>(
                            HashSet::new, (set, item) -> set.add(Features.tag(item)) ? Features.tag(item) : NONE),
                    (item, context) -> {
                        Long tag = Features.tag(item);
                        emit(context, context.state(SET).addIfAbsent(tag).read() ? tag : NONE);
                    }),
            process(
                    "mapState",
                    new Plain.Stateful<Map<Long, Long>>(
                            HashMap::new, (map, item) -> map.merge(Features.tag(item), 1L, Long::sum)),
                    (item, context) -> {
                        long count = context.state(MAP)
                                        .getOrDefault(Features.tag(item), 0L)
                                        .read()
                                + 1;
                        context.state(MAP).put(Features.tag(item), count);
                        emit(context, count);
                    }),
            process(
                    "bag",
                    new Plain.Stateful<List<Item>>(ArrayList::new, (list, item) -> {
                        list.add(item);
                        return clearIfFull(list, list::clear);
                    }),
                    (item, context) -> {
                        BagState<Item> bag = context.state(BAG);
                        bag.add(item);
                        emit(context, clearIfFull(bag.read(), bag::clear));
                    }),
            process(
                    "orderedList",
                    new Plain.Stateful<Map<Long, Item>>(TreeMap::new, (tree, item) -> {
                        tree.put(item.index(), item);
                        return clearIfFull(tree.values(), tree::clear);
                    }),
                    (item, context) -> {
                        OrderedListState<Item> list = context.state(LIST);
                        list.add(item.index(), item);
                        emit(context, clearIfFull(list.read(), list::clear));
                    }));

    private StateFeatures() {}

    private static Feature process(String name, Plain plain, KeyedProcessor<Object, Item, Long> processor) {
        return new Feature(name, (items, input) -> items.groupingKey(input::key).process(processor), plain);
    }

    private static void emit(KeyedContext<Object, Long> context, long result) {
        if (result != NONE) {
            context.emit(fingerprint(context.key(), result));
        }
    }

    private static long increment(ValueState<Long> state) {
        Long former = state.read();
        long count = former == null ? 1 : former + 1;
        state.write(count);
        return count;
    }

    private static long clearIfFull(Iterable<?> elements, Runnable clear) {
        int size = 0;
        for (Iterator<?> each = elements.iterator(); each.hasNext(); each.next()) {
            size++;
        }
        if (size < GROUP) {
            return NONE;
        }
        clear.run();
        return size;
    }
}
