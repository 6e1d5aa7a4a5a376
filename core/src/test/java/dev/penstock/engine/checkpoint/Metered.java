package dev.penstock.engine.checkpoint;

import dev.penstock.io.ConnectorContext;
import dev.penstock.io.Guarantee;
import dev.penstock.io.Source;
import dev.penstock.io.Split;
import dev.penstock.io.SplitReader;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/** A source whose splits give only as many items as a test has allowed, so that a checkpoint finds them unfinished. */
record Metered<T>(Source<T> source, AtomicInteger allowed) implements Source<T> {
    @Override
    public String name() {
        return source.name();
    }

    @Override
    public int maxParallelism() {
        return 1;
    }

    @Override
    public Guarantee guarantee() {
        return source.guarantee();
    }

    @Override
    public List<Split> splits(ConnectorContext context) throws Exception {
        return source.splits(context);
    }

    @Override
    public List<Split> resume(List<Split> saved, ConnectorContext context) throws Exception {
        return source.resume(saved, context);
    }

    @Override
    public SplitReader<T> open(Split split, ConnectorContext context) throws Exception {
        SplitReader<T> reader = source.open(split, context);
        return new SplitReader<>() {
            private int count;

            @Override
            public boolean hasNext() throws Exception {
                return count < allowed.get() && reader.hasNext();
            }

            @Override
            public T next() throws Exception {
                count++;
                return reader.next();
            }

            @Override
            public boolean isFinished() {
                return count < allowed.get() && reader.isFinished();
            }

            @Override
            public Object position() throws Exception {
                return reader.position();
            }

            @Override
            public void close() throws Exception {
                reader.close();
            }
        };
    }
}
