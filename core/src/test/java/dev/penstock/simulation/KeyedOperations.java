package dev.penstock.simulation;

import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The operations that keep state without windows. */
final class KeyedOperations {
    static final List<Operation> ALL = List.of(
            new Operation("aggregate", Branch::bounded, KeyedOperations::aggregate),
            new Operation("total", Branch::bounded, KeyedOperations::total),
            new Operation("rollingAggregate", KeyedOperations::rollingAggregate),
            new Operation("distinct", KeyedOperations::distinct),
            new Operation("firstOfKey", Branch::ordered, KeyedOperations::firstOfKey));

    private KeyedOperations() {}

    private static Item item(Map.Entry<Object, Long> result) {
        return new Item(Keying.number(result.getKey()), result.getValue(), result.getValue() % 50);
    }

    private static Branch aggregate(Branch in, Scenario scenario) {
        Reduction reduction = scenario.pick(Reduction.ALL);
        return in.then(
                        scenario.keyed(in).aggregate(reduction.aggregate()).map(KeyedOperations::item),
                        in.groups().map(group -> item(Map.entry(group.get(0).key(), reduction.of(group)))))
                .untimed()
                .unordered();
    }

    private static Branch total(Branch in, Scenario scenario) {
        Reduction reduction = scenario.pick(Reduction.ALL);
        return in.then(
                        in.stage().aggregate(reduction.aggregate()).map(total -> new Item(0, total, 0)),
                        Stream.of(new Item(0, reduction.of(in.items()), 0)))
                .untimed();
    }

    /** Only a running count is the same in any order. */
    private static Branch rollingAggregate(Branch in, Scenario scenario) {
        Reduction reduction = in.ordered() ? scenario.pick(Reduction.ALL) : Reduction.ALL.get(0);
        Stream<Item> results = in.groups()
                .flatMap(group -> IntStream.rangeClosed(1, group.size())
                        .mapToObj(size -> item(Map.entry(group.get(0).key(), reduction.of(group.subList(0, size))))));
        return in.then(
                        scenario.keyed(in)
                                .rollingAggregate(reduction.aggregate())
                                .map(KeyedOperations::item),
                        results)
                .untimed()
                .unordered();
    }

    private static Branch distinct(Branch in, Scenario scenario) {
        return in.then(in.stage().distinct(), in.items().stream().distinct()).unordered();
    }

    private static Branch firstOfKey(Branch in, Scenario scenario) {
        return in.then(scenario.keyed(in).distinct(), in.groups().map(group -> group.get(0)))
                .unordered();
    }
}
