package dev.penstock.engine.op.window;

import dev.penstock.engine.store.RowFormat;
import dev.penstock.engine.store.Spans;
import dev.penstock.engine.table.Fold;

/** A slice is a span of time between two edges of windows, so that all its events belong to the same windows. */
final class Slices {
    private Slices() {}

    /** An empty set of a grid's slices, each with an accumulator for each key. */
    static Spans of(Grid grid, Fold fold) {
        return new Spans(RowFormat.of(fold), grid::sliceEnd);
    }
}
