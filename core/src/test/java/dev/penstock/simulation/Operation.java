package dev.penstock.simulation;

import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * One way to extend a random pipeline: it adds stages to a branch, and works out their result with plain collections.
 * That result must not depend on the schedule. To cover a new operator, add an entry to one of the lists here.
 */
record Operation(String name, Predicate<Branch> fits, BiFunction<Branch, Scenario, Branch> extend) {
    static final List<Operation> ALL = Stream.of(
                    StatelessOperations.ALL,
                    KeyedOperations.ALL,
                    WindowOperations.ALL,
                    StateOperations.ALL,
                    JoinOperations.ALL,
                    BatchOperations.ALL)
            .flatMap(List::stream)
            .toList();

    /** An operation that fits any branch. */
    Operation(String name, BiFunction<Branch, Scenario, Branch> extend) {
        this(name, in -> true, extend);
    }
}
