package dev.penstock.aggregate;

import dev.penstock.function.SupplierFn;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.Collector;
import org.jspecify.annotations.Nullable;

/**
 * Adapts a {@link Collector}. A collector may wreck its container when it combines or finishes it, and the container is
 * often of a private class, so wherever an accumulator is used twice or stored this keeps the items instead.
 */
record Collecting<T, C, R>(SupplierFn<Collector<? super T, C, R>> collector) implements Aggregate<T, List<T>, R> {
    @Override
    public String name() {
        return "collector";
    }

    @Override
    public List<T> create() {
        return new ArrayList<>();
    }

    @Override
    public List<T> accumulate(List<T> items, T item) {
        items.add(item);
        return items;
    }

    @Override
    public List<T> combine(List<T> items, List<T> later) {
        items.addAll(later);
        return items;
    }

    @Override
    public @Nullable R finish(List<T> items) throws Exception {
        return items.stream().collect(collector.get());
    }

    @Override
    public Aggregate<T, ?, R> singleUse() {
        try {
            Collector<? super T, C, R> direct = collector.get();
            return new Direct<>(direct, direct.accumulator());
        } catch (Exception e) {
            throw new IllegalStateException("The collector's supplier threw " + e, e);
        }
    }

    private record Direct<T, C, R>(Collector<? super T, C, R> collector, BiConsumer<C, ? super T> adder)
            implements Aggregate<T, C, R> {
        @Override
        public C create() {
            return collector.supplier().get();
        }

        @Override
        public C accumulate(C container, T item) {
            adder.accept(container, item);
            return container;
        }

        @Override
        public C combine(C container, C later) {
            return collector.combiner().apply(container, later);
        }

        @Override
        public @Nullable R finish(C container) {
            return collector.finisher().apply(container);
        }
    }
}
