package dev.penstock.simulation;

import dev.penstock.pipeline.Stage;
import java.util.List;
import java.util.stream.Stream;

/** The operations that need the end of their input, and spill when memory is short. */
final class BatchOperations {
    static final List<Operation> ALL = List.of(
            new Operation("sort", Branch::bounded, BatchOperations::sort),
            new Operation("limit", BatchOperations::limit));

    private BatchOperations() {}

    /** The order shows through what a limit keeps, or through the operations that follow. */
    private static Branch sort(Branch in, Scenario scenario) {
        Stage<Item> sorted = in.stage().sort(Item.ORDER);
        Stream<Item> items = in.items().stream().sorted(Item.ORDER);
        if (scenario.oneIn(2)) {
            int limit = scenario.between(1, 30);
            sorted = (scenario.oneIn(2) ? sorted : sorted.filter(item -> true)).limit(limit);
            items = items.limit(limit);
        }
        return new Branch(sorted, items.toList(), true, false, true);
    }

    /** Which items come first depends on the schedule, so they are made alike. */
    private static Branch limit(Branch in, Scenario scenario) {
        int limit = scenario.between(1, 40);
        Item alike = new Item(1, 1, 1);
        return in.then(
                        in.stage().limit(limit).map(item -> alike),
                        in.items().stream().limit(limit).map(item -> alike))
                .untimed();
    }
}
