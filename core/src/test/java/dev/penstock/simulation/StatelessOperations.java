package dev.penstock.simulation;

import dev.penstock.pipeline.Service;
import dev.penstock.pipeline.Stage;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** The operations that handle each item by itself, and those that route items. */
final class StatelessOperations {
    static final List<Operation> ALL = List.of(
            new Operation("map", StatelessOperations::map),
            new Operation("filter", StatelessOperations::filter),
            new Operation("flatMap", StatelessOperations::flatMap),
            new Operation("mapAsync", StatelessOperations::mapAsync),
            new Operation("failures", StatelessOperations::failures),
            new Operation("route", StatelessOperations::route),
            new Operation("merge", StatelessOperations::merge),
            new Operation("addTimestamps", in -> in.bounded() && !in.timed(), StatelessOperations::addTimestamps));

    private StatelessOperations() {}

    private static Item changed(Item item) {
        return item.value() % 11 == 0 ? null : new Item(item.key() / 2, item.value() * 3 + 1, item.time());
    }

    private static Stream<Item> allChanged(Branch in) {
        return in.items().stream().map(StatelessOperations::changed).filter(Objects::nonNull);
    }

    private static Branch map(Branch in, Scenario scenario) {
        Stage<Item> out = scenario.oneIn(4)
                ? in.stage().mapUsingService(Service.perTask(Object::new), (service, item) -> changed(item))
                : in.stage().map(StatelessOperations::changed);
        return in.then(scenario.oneIn(3) ? out.setParallelism(scenario.between(1, 4)) : out, allChanged(in));
    }

    private static Branch filter(Branch in, Scenario scenario) {
        Predicate<Item> test = item -> item.value() % 3 != 0;
        return in.then(in.stage().filter(test::test), in.items().stream().filter(test));
    }

    private static List<Item> copies(Item item) {
        return LongStream.range(0, Math.floorMod(item.value(), 4))
                .mapToObj(copy -> item.withValue(item.value() + copy))
                .toList();
    }

    private static Branch flatMap(Branch in, Scenario scenario) {
        Stage<Item> out = scenario.oneIn(3)
                ? in.stage().<Item>mapMulti((item, next) -> copies(item).forEach(next))
                : in.stage().flatMap(StatelessOperations::copies);
        return in.then(out, in.items().stream().flatMap(item -> copies(item).stream()));
    }

    private static Branch mapAsync(Branch in, Scenario scenario) {
        World world = scenario.world;
        Stage<Item> out = in.stage()
                .mapAsync(
                        item -> CompletableFuture.supplyAsync(() -> changed(item), world),
                        scenario.between(1, 12),
                        Duration.ofDays(1));
        return in.then(out, allChanged(in));
    }

    /** The failed items come back, marked, beside the others. */
    private static Branch failures(Branch in, Scenario scenario) {
        Stage<Item> passed = in.stage().peek(item -> {
            if (item.value() % 5 == 0) {
                throw new IllegalArgumentException("bad");
            }
        });
        Stage<Item> out = passed.merge(passed.failures().map(failure -> ((Item) failure.item()).withValue(-1)));
        return in.then(out, in.items().stream().map(item -> item.value() % 5 == 0 ? item.withValue(-1) : item))
                .untimed()
                .unordered();
    }

    private static Branch route(Branch in, Scenario scenario) {
        Stage<Item> out = scenario.oneIn(2)
                ? in.stage().rebalance()
                : in.stage().partition((item, tasks) -> Math.floorMod(item.value(), tasks));
        return in.then(out, in.items().stream()).unordered();
    }

    private static Branch merge(Branch in, Scenario scenario) {
        Branch other = scenario.another(branch -> true);
        return in.then(in.stage().merge(other.stage()), Stream.concat(in.items().stream(), other.items().stream()))
                .reading(other);
    }

    private static Branch addTimestamps(Branch in, Scenario scenario) {
        return new Branch(in.stage().addTimestamps(Item::time), in.items(), true, true, in.ordered());
    }
}
