package dev.penstock.io.memory;

import dev.penstock.function.LongFn;
import dev.penstock.io.ConnectorContext;
import dev.penstock.io.Guarantee;
import dev.penstock.io.Source;
import dev.penstock.io.Split;
import dev.penstock.io.SplitReader;
import dev.penstock.jit.ClassCopies;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Computes items from their indexes, with one interleaved split for each task. */
public record GeneratorSource<T>(long count, LongFn<? extends @Nullable T> generator) implements Source<T> {
    @Override
    public String name() {
        return "generateSource";
    }

    @Override
    public boolean mayBlock() {
        return false;
    }

    @Override
    public Guarantee guarantee() {
        return Guarantee.EXACTLY_ONCE;
    }

    @Override
    public long sizeFrom(Object position) {
        IndexRange range = (IndexRange) position;
        return range.end() - range.next() > 0 ? (range.end() - range.next() - 1) / range.step() + 1 : 0;
    }

    @Override
    public List<Split> splits(ConnectorContext context) {
        List<Split> splits = new ArrayList<>();
        for (int first = 0; first < Math.min(count, context.parallelism()); first++) {
            splits.add(new Split(Integer.toString(first), new IndexRange(first, count, context.parallelism())));
        }
        return splits;
    }

    @Override
    @SuppressWarnings("unchecked") // A class literal cannot carry the item type.
    public SplitReader<T> open(Split split, ConnectorContext context) {
        return ClassCopies.instantiate(SplitReader.class, GeneratorReader.class, generator, split.position());
    }
}
