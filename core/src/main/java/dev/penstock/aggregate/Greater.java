package dev.penstock.aggregate;

import dev.penstock.function.BiFn;
import dev.penstock.jit.Template;
import java.util.Comparator;

/** Picks the greater of two items, and the earlier of two equal ones. */
record Greater<T>(Comparator<? super T> order) implements BiFn<T, T, T>, Template {
    @Override
    public T apply(T earlier, T later) {
        return order.compare(later, earlier) > 0 ? later : earlier;
    }
}
