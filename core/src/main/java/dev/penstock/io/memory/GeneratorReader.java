package dev.penstock.io.memory;

import dev.penstock.function.LongFn;
import dev.penstock.io.BadRecordException;
import dev.penstock.io.SplitReader;
import org.jspecify.annotations.Nullable;

/** Template: reads one split of a {@link GeneratorSource}, and is copied for each generator. */
final class GeneratorReader<T> implements SplitReader<T> {
    private final LongFn<? extends @Nullable T> generator;
    private final long end;
    private final int step;
    private long next;

    GeneratorReader(LongFn<? extends @Nullable T> generator, IndexRange range) {
        this.generator = generator;
        this.next = range.next();
        this.end = range.end();
        this.step = range.step();
    }

    @Override
    public boolean hasNext() {
        return end - next > 0; // Also right once next has wrapped past Long.MAX_VALUE.
    }

    @Override
    public @Nullable T next() throws BadRecordException {
        long index = next;
        next = index + step;
        try {
            return generator.apply(index);
        } catch (Exception e) {
            throw new BadRecordException(index, e);
        }
    }

    @Override
    public boolean isFinished() {
        return !hasNext();
    }

    @Override
    public Object position() {
        return new IndexRange(next, end, step);
    }

    @Override
    public String location() {
        return "index " + (next - step);
    }
}
