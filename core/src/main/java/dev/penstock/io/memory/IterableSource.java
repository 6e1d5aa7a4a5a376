package dev.penstock.io.memory;

import dev.penstock.io.Connector;
import dev.penstock.io.ConnectorContext;
import dev.penstock.io.Guarantee;
import dev.penstock.io.Source;
import dev.penstock.io.Split;
import dev.penstock.io.SplitReader;
import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads something in memory as one split, whose position is the number of items read. */
public interface IterableSource<T> extends Source<T> {
    /** Iterates from the first item. */
    Iterator<? extends T> iterate(ConnectorContext context);

    @Override
    default boolean mayBlock() {
        return false;
    }

    @Override
    default int maxParallelism() {
        return 1;
    }

    @Override
    default Guarantee guarantee() {
        return Guarantee.EXACTLY_ONCE;
    }

    @Override
    default List<Split> splits(ConnectorContext context) {
        return List.of(new Split("0", 0L));
    }

    @Override
    default SplitReader<T> open(Split split, ConnectorContext context) {
        return new Reader<>(iterate(context), (Long) split.position());
    }

    record Items<T>(Iterable<? extends T> items) implements IterableSource<T> {
        @Override
        public String name() {
            return "itemsSource";
        }

        @Override
        public long sizeFrom(Object position) {
            return items instanceof List<?> list ? Math.max(0, list.size() - (Long) position) : 0;
        }

        @Override
        public Iterator<? extends T> iterate(ConnectorContext context) {
            return items.iterator();
        }
    }

    record ListItems<T>(String list) implements IterableSource<T>, ClusterConnectors.Replaceable, HeldInMemory {
        @Override
        public Connector on(ClusterConnectors cluster) {
            return cluster.listSource(list, null);
        }

        @Override
        public String name() {
            return "listSource(" + list + ")";
        }

        @Override
        public List<Split> resume(List<Split> saved, ConnectorContext context) {
            return HeldInMemory.reachable(saved, name(), context.list(list).size());
        }

        @Override
        public Iterator<T> iterate(ConnectorContext context) {
            return new ArrayList<>(context.<T>list(list)).iterator();
        }
    }

    record MapEntries<K, V>(String map)
            implements IterableSource<Map.Entry<K, V>>, ClusterConnectors.Replaceable, HeldInMemory {
        @Override
        public Connector on(ClusterConnectors cluster) {
            return cluster.mapSource(map, null);
        }

        @Override
        public String name() {
            return "mapSource(" + map + ")";
        }

        @Override
        public List<Split> resume(List<Split> saved, ConnectorContext context) {
            return HeldInMemory.reachable(saved, name(), context.map(map).size());
        }

        @Override
        public Iterator<Map.Entry<K, V>> iterate(ConnectorContext context) {
            Iterator<Map.Entry<K, V>> live = context.<K, V>map(map).entrySet().iterator();
            return new Iterator<>() {
                @Override
                public boolean hasNext() {
                    return live.hasNext();
                }

                @Override
                public Map.Entry<K, V> next() {
                    return new AbstractMap.SimpleImmutableEntry<>(live.next());
                }
            };
        }
    }

    final class Reader<T> implements SplitReader<T> {
        private final Iterator<? extends T> iterator;
        private long count;

        Reader(Iterator<? extends T> iterator, long alreadyRead) {
            this.iterator = iterator;
            for (; count < alreadyRead && iterator.hasNext(); count++) {
                iterator.next();
            }
        }

        @Override
        public boolean hasNext() {
            return iterator.hasNext();
        }

        @Override
        public @Nullable T next() {
            count++;
            return iterator.next();
        }

        @Override
        public boolean isFinished() {
            return !iterator.hasNext();
        }

        @Override
        public Object position() {
            return count;
        }

        @Override
        public String location() {
            return "index " + (count - 1);
        }
    }
}
