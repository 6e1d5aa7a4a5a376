package dev.penstock.simulation;

import dev.penstock.pipeline.KeyedStage;
import dev.penstock.pipeline.Stage;
import dev.penstock.window.Windows;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiPredicate;
import java.util.function.BinaryOperator;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The operations that pair the items of two branches. */
final class JoinOperations {
    static final List<Operation> ALL = List.of(
            new Operation("hashJoin", JoinOperations::isSmall, JoinOperations::hashJoin),
            new Operation("boundedJoin", JoinOperations::isSmallAndBounded, JoinOperations::boundedJoin),
            new Operation("intervalJoin", JoinOperations::isSmallAndTimed, JoinOperations::intervalJoin),
            new Operation("ttlJoin", JoinOperations::isSmallAndTimed, JoinOperations::ttlJoin),
            new Operation("asOfJoin", JoinOperations::isSmallAndTimed, JoinOperations::asOfJoin),
            new Operation("windowJoin", JoinOperations::isSmallAndTimed, JoinOperations::windowJoin));

    private JoinOperations() {}

    private static boolean isSmall(Branch branch) {
        return branch.items().size() <= 60;
    }

    private static boolean isSmallAndBounded(Branch branch) {
        return isSmall(branch) && branch.bounded();
    }

    private static boolean isSmallAndTimed(Branch branch) {
        return isSmall(branch) && branch.timed();
    }

    /** Two branches, with keys of one form. */
    private record Sides(Branch left, Branch right, Keying keying) {
        Sides(Branch left, Predicate<Branch> fits, Scenario scenario) {
            this(left, scenario.another(fits), scenario.pick(List.of(Keying.values())));
        }

        KeyedStage<Object, Item> leftByKey() {
            return left.stage().groupingKey(keying);
        }

        KeyedStage<Object, Item> rightByKey() {
            return right.stage().groupingKey(keying);
        }

        Branch give(Stage<Item> joined, Stream<Item> items) {
            return left.then(joined, items.filter(Objects::nonNull)).reading(right);
        }
    }

    /** Most pairs give nothing, to keep the output small. Either side may be null. */
    private static Item pair(Item left, Item right) {
        if (left == null || right == null) {
            return left == null ? right.withValue(-2) : left.withValue(-3);
        }
        long value = 3 * left.value() + right.value();
        return value % 4 == 0 ? new Item(left.key(), value, Math.max(left.time(), right.time())) : null;
    }

    /** A nested loop. */
    private static Stream<Item> pairs(
            List<Item> lefts,
            List<Item> rights,
            boolean keepsLeft,
            BiPredicate<Item, Item> near,
            BinaryOperator<Item> result) {
        return lefts.stream().flatMap(left -> {
            List<Item> partners = rights.stream()
                    .filter(right -> left.key() == right.key() && near.test(left, right))
                    .toList();
            return partners.isEmpty() && keepsLeft
                    ? Stream.of(result.apply(left, null))
                    : partners.stream().map(right -> result.apply(left, right));
        });
    }

    private static Stream<Item> fullPairs(List<Item> lefts, List<Item> rights) {
        return Stream.concat(
                pairs(lefts, rights, true, (left, right) -> true, JoinOperations::pair),
                pairs(
                        rights,
                        lefts,
                        true,
                        (right, left) -> true,
                        (right, left) -> left == null ? pair(null, right) : null));
    }

    private static Branch hashJoin(Branch in, Scenario scenario) {
        Sides sides = new Sides(in, JoinOperations::isSmallAndBounded, scenario);
        boolean outer = scenario.oneIn(2);
        BinaryOperator<Item> enrich =
                (item, row) -> pair(item, row == null ? null : new Item(0, row.value(), item.time()));
        Stage<Item> joined = outer
                ? in.stage().leftHashJoin(sides.right.stage(), sides.keying, sides.keying, enrich::apply)
                : in.stage().hashJoin(sides.right.stage(), sides.keying, sides.keying, enrich::apply);
        Stream<Item> results = pairs(in.items(), sides.right.items(), outer, (item, row) -> true, enrich);
        return in.then(joined, results.filter(Objects::nonNull)).unordered();
    }

    private static Branch boundedJoin(Branch in, Scenario scenario) {
        Sides sides = new Sides(in, JoinOperations::isSmallAndBounded, scenario);
        Branch joined = scenario.oneIn(2)
                ? sides.give(
                        sides.leftByKey().fullJoin(sides.rightByKey(), JoinOperations::pair),
                        fullPairs(in.items(), sides.right.items()))
                : sides.give(
                        sides.leftByKey().join(sides.rightByKey(), JoinOperations::pair),
                        pairs(in.items(), sides.right.items(), false, (left, right) -> true, JoinOperations::pair));
        return joined.untimed();
    }

    private static Branch intervalJoin(Branch in, Scenario scenario) {
        Sides sides = new Sides(in, JoinOperations::isSmallAndTimed, scenario);
        int least = scenario.between(-10, 5);
        int most = least + scenario.between(0, 15);
        Duration from = Duration.ofMillis(least);
        Duration to = Duration.ofMillis(most);
        boolean outer = scenario.oneIn(2);
        BiPredicate<Item, Item> near =
                (left, right) -> right.time() - left.time() >= least && right.time() - left.time() <= most;
        return sides.give(
                outer
                        ? sides.leftByKey().leftIntervalJoin(sides.rightByKey(), from, to, JoinOperations::pair)
                        : sides.leftByKey().intervalJoin(sides.rightByKey(), from, to, JoinOperations::pair),
                pairs(in.items(), sides.right.items(), outer, near, JoinOperations::pair));
    }

    private static Branch ttlJoin(Branch in, Scenario scenario) {
        Sides sides = new Sides(in, JoinOperations::isSmallAndTimed, scenario);
        int ttl = scenario.between(1, 20);
        BiPredicate<Item, Item> near = (left, right) -> Math.abs(right.time() - left.time()) < ttl;
        return sides.give(
                sides.leftByKey().join(sides.rightByKey(), Duration.ofMillis(ttl), JoinOperations::pair),
                pairs(in.items(), sides.right.items(), false, near, JoinOperations::pair));
    }

    /** Versions of one time come in any order, so only their time counts. */
    private static Branch asOfJoin(Branch in, Scenario scenario) {
        Sides sides = new Sides(in, JoinOperations::isSmallAndTimed, scenario);
        Stream<Item> results = in.items().stream()
                .map(item -> item.withValue(sides.right.items().stream()
                        .filter(version -> version.key() == item.key() && version.time() <= item.time())
                        .mapToLong(Item::time)
                        .max()
                        .orElse(-99)));
        return sides.give(
                sides.leftByKey()
                        .leftAsOfJoin(
                                sides.rightByKey(),
                                (item, version) -> item.withValue(version == null ? -99 : version.time())),
                results);
    }

    private static Branch windowJoin(Branch in, Scenario scenario) {
        Sides sides = new Sides(in, JoinOperations::isSmallAndTimed, scenario);
        int size = scenario.between(1, 20);
        Map<Long, List<Item>> lefts = WindowOperations.windows(in.items(), size, size);
        Map<Long, List<Item>> rights = WindowOperations.windows(sides.right.items(), size, size);
        Stream<Item> results = Stream.concat(lefts.keySet().stream(), rights.keySet().stream())
                .distinct()
                .flatMap(start ->
                        fullPairs(lefts.getOrDefault(start, List.of()), rights.getOrDefault(start, List.of())));
        return sides.give(
                        sides.leftByKey()
                                .window(Windows.tumbling(Duration.ofMillis(size)))
                                .fullJoin(sides.rightByKey(), JoinOperations::pair),
                        results)
                .untimed();
    }
}
