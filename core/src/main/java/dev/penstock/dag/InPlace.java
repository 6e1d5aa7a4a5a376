package dev.penstock.dag;

import dev.penstock.function.BiConsumerFn;
import dev.penstock.function.BiFn;
import dev.penstock.jit.Template;

/** Presents a function that changes a container as one that returns the next accumulator. */
record InPlace(BiConsumerFn<Object, Object> adder) implements BiFn<Object, Object, Object>, Template {
    @Override
    public Object apply(Object container, Object item) throws Exception {
        adder.accept(container, item);
        return container;
    }
}
