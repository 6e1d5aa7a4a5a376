package dev.penstock.simulation;

import dev.penstock.pipeline.Stage;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A stage of a random pipeline, with the items that a naive evaluation says it emits.
 *
 * @param timed whether each item's timestamp is its {@link Item#time}, and none trails the watermark
 * @param ordered whether the items of each key come in the order of the list
 */
record Branch(Stage<Item> stage, List<Item> items, boolean bounded, boolean timed, boolean ordered) {
    /** The branch after a step that keeps timestamps and order. */
    Branch then(Stage<Item> next, Stream<Item> nextItems) {
        return new Branch(next, nextItems.toList(), bounded, timed, ordered);
    }

    Branch unordered() {
        return new Branch(stage, items, bounded, timed, false);
    }

    Branch untimed() {
        return new Branch(stage, items, bounded, false, ordered);
    }

    /** This branch, saying so if it has no event time, as it must before a processor. */
    Branch withOneClock() {
        return timed ? this : then(stage.withoutTimestamps(), items.stream());
    }

    /** This branch, given that it also reads another. */
    Branch reading(Branch other) {
        return new Branch(stage, items, bounded && other.bounded, timed && other.timed, false);
    }

    /** The items of each key, in order. */
    Stream<List<Item>> groups() {
        return items.stream().collect(Collectors.groupingBy(Item::key)).values().stream();
    }
}
