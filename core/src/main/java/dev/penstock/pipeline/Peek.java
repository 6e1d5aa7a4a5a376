package dev.penstock.pipeline;

import dev.penstock.function.ConsumerFn;
import dev.penstock.function.Fn;
import dev.penstock.jit.Template;

/** Maps an item to itself, after an action. */
record Peek(ConsumerFn<Object> action) implements Fn<Object, Object>, Template {
    @Override
    public Object apply(Object item) throws Exception {
        action.accept(item);
        return item;
    }
}
