package dev.penstock.pipeline;

import dev.penstock.aggregate.Aggregate;

/** Keeps the first item, as the same object. The accumulator of no items is the aggregate itself. */
record FirstItem() implements Aggregate<Object, Object, Object> {
    /** Checkpoints know a windowed distinct by this name. */
    @Override
    public String name() {
        return "reducing";
    }

    @Override
    public Object create() {
        return this;
    }

    @Override
    public Object accumulate(Object first, Object item) {
        return first instanceof FirstItem ? item : first;
    }

    @Override
    public Object combine(Object first, Object later) {
        return accumulate(first, later);
    }

    @Override
    public Object finish(Object first) {
        return first;
    }
}
