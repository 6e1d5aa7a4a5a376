package dev.penstock.engine.op.window;

import dev.penstock.aggregate.Aggregate;
import java.util.ArrayList;
import java.util.List;

/** Gathers the left and the right items of a windowed join. */
record BothSides() implements Aggregate<Object, List<List<Object>>, List<List<Object>>> {
    @Override
    public List<List<Object>> create() {
        return List.of(new ArrayList<>(), new ArrayList<>());
    }

    @Override
    public List<List<Object>> accumulate(List<List<Object>> sides, Object item) {
        if (item instanceof WindowJoinStep.Right right) {
            sides.get(1).add(right.item());
        } else {
            sides.get(0).add(item);
        }
        return sides;
    }

    @Override
    public List<List<Object>> combine(List<List<Object>> sides, List<List<Object>> later) {
        sides.get(0).addAll(later.get(0));
        sides.get(1).addAll(later.get(1));
        return sides;
    }

    /** Needs no copy, since all pairs are made before the stage takes another item. */
    @Override
    public List<List<Object>> finish(List<List<Object>> sides) {
        return sides;
    }
}
