package dev.penstock.engine.table;

import dev.penstock.function.Fn;

/** Template: tests for a {@code Long} in the stage's own copy, so that the compiler can drop the box. */
final class FunctionKey extends KeyExtractor {
    private final Fn<Object, ?> function;

    FunctionKey(Fn<Object, ?> function) {
        this.function = function;
    }

    @Override
    public void extract(Object item) throws Exception {
        Object key = function.apply(item);
        if (key instanceof Long value) {
            low = value;
            high = LONG;
        } else if (key instanceof Integer value) {
            low = value;
            high = INTEGER;
        } else {
            set(key);
        }
    }
}
