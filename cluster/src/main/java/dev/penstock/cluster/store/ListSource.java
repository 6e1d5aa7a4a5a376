package dev.penstock.cluster.store;

import dev.penstock.io.ConnectorContext;
import dev.penstock.io.Guarantee;
import dev.penstock.io.Source;
import dev.penstock.io.Split;
import dev.penstock.io.SplitReader;
import dev.penstock.io.memory.HeldInMemory;
import dev.penstock.job.ClientConfig;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a distributed list in order, up to the length that it has when reading starts. Its position is an index. */
record ListSource<T>(String list, @Nullable ClientConfig other) implements Source<T>, StoreConnector {
    private static final int FETCH_ITEMS = 16_384;

    @Override
    public String name() {
        return "listSource(" + list + ")";
    }

    @Override
    public Guarantee guarantee() {
        return Guarantee.EXACTLY_ONCE;
    }

    @Override
    public int maxParallelism() {
        return 1;
    }

    @Override
    public List<Split> splits(ConnectorContext context) {
        return List.of(new Split("0", 0L));
    }

    @Override
    public List<Split> resume(List<Split> saved, ConnectorContext context) {
        try (StoreAccess access = StoreAccess.toList(list, other, context)) {
            return HeldInMemory.reachable(
                    saved, name(), access.stores().hazelcast().getList(list).size());
        }
    }

    @Override
    public SplitReader<T> open(Split split, ConnectorContext context) {
        StoreAccess access = StoreAccess.toList(list, other, context);
        return new SplitReader<>() {
            private int index = Math.toIntExact((Long) split.position());
            private int end = Integer.MAX_VALUE;
            private Iterator<Object> fetched = Collections.emptyIterator();

            @Override
            public boolean hasNext() {
                if (!fetched.hasNext() && index < end) {
                    List<Object> stored = access.stores().hazelcast().getList(list);
                    end = Math.min(end, stored.size());
                    fetched = index < end
                            ? stored.subList(index, Math.min(end, index + FETCH_ITEMS))
                                    .iterator()
                            : fetched;
                }
                return fetched.hasNext();
            }

            @Override
            public T next() {
                index++;
                return access.stores().unbox(fetched.next());
            }

            @Override
            public boolean isFinished() {
                return index >= end;
            }

            @Override
            public Object position() {
                return (long) index;
            }

            @Override
            public String location() {
                return "index " + (index - 1);
            }

            @Override
            public void close() {
                access.close();
            }
        };
    }
}
