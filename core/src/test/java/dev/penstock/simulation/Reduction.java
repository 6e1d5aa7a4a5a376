package dev.penstock.simulation;

import dev.penstock.aggregate.Aggregate;
import dev.penstock.aggregate.Aggregates;
import java.util.List;
import java.util.function.ToLongFunction;

/** An aggregate whose result does not depend on the order of its items, and the same by plain means. */
record Reduction(Aggregate<Item, ?, Long> aggregate, ToLongFunction<List<Item>> naive) {
    static final List<Reduction> ALL = List.of(
            new Reduction(Aggregates.counting(), List::size),
            new Reduction(Aggregates.summingLong(Item::value), Reduction::sum),
            new Reduction(Aggregates.<Item>toList().andThen(Reduction::sum), Reduction::sum),
            new Reduction(
                    Aggregates.countingDistinct(Item::value),
                    items -> items.stream().map(Item::value).distinct().count()),
            new Reduction(
                    Aggregates.topN(2, Item.ORDER).andThen(Reduction::sum),
                    items -> sum(items.stream()
                            .sorted(Item.ORDER.reversed())
                            .limit(2)
                            .toList())));

    static long sum(List<Item> items) {
        return items.stream().mapToLong(Item::value).sum();
    }

    long of(List<Item> items) {
        return naive.applyAsLong(items);
    }
}
