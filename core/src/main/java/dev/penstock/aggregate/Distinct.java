package dev.penstock.aggregate;

import dev.penstock.function.Fn;
import dev.penstock.jit.Template;
import org.jspecify.annotations.Nullable;

/** Gathers the distinct values that a function gives, skipping nulls. */
record Distinct<T, R>(String name, Fn<? super T, ?> value, Fn<DistinctItems, R> finisher)
        implements Aggregate<T, DistinctItems, R>, Template {
    @Override
    public DistinctItems create() {
        return new DistinctItems();
    }

    /** Tests for a {@code Long} in the stage's own copy, so that the compiler can drop the box. */
    @Override
    public DistinctItems accumulate(DistinctItems items, T item) throws Exception {
        Object found = value.apply(item);
        if (found instanceof Long boxed) {
            long number = boxed;
            items.addLong(number);
        } else if (found != null) {
            items.add(found);
        }
        return items;
    }

    @Override
    public DistinctItems combine(DistinctItems items, DistinctItems later) {
        items.addAll(later);
        return items;
    }

    @Override
    public @Nullable R finish(DistinctItems items) throws Exception {
        return finisher.apply(items);
    }
}
