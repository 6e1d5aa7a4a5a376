package dev.penstock.cluster.store;

import com.hazelcast.map.IMap;
import dev.penstock.cluster.net.Instances;
import dev.penstock.codec.StoredName;
import dev.penstock.io.ConnectorContext;
import dev.penstock.io.Guarantee;
import dev.penstock.io.Source;
import dev.penstock.io.Split;
import dev.penstock.io.SplitReader;
import dev.penstock.job.ClientConfig;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a distributed map by partition. A task gets partitions of its own member, and checkpoints fall between them. */
record MapSource<K, V>(String map, @Nullable ClientConfig other) implements Source<Map.Entry<K, V>>, StoreConnector {
    /** A split's position: the partitions that it has yet to read. */
    @StoredName("cluster.store.MapSource$Unread")
    record Unread(List<Integer> partitions) {}

    @Override
    public String name() {
        return "mapSource(" + map + ")";
    }

    @Override
    public Guarantee guarantee() {
        return Guarantee.EXACTLY_ONCE;
    }

    @Override
    public int maxParallelism() {
        return StoreAccess.maxParallelism(other);
    }

    @Override
    public List<Split> splits(ConnectorContext context) {
        return deal(partition -> true, context);
    }

    @Override
    public List<Split> resume(List<Split> saved, ConnectorContext context) {
        Set<Integer> unread = new HashSet<>();
        for (Split split : saved) {
            if (!(split.position() instanceof Unread position)) {
                throw new IllegalStateException(
                        "The checkpoint is part of the way through an embedded engine's map \"" + map
                                + "\", which is not this one. To read this one from its start, use JobConfig.discardState.");
            }
            unread.addAll(position.partitions);
        }
        return deal(unread::contains, context);
    }

    /** Split {@code i} goes to task {@code i}, which runs on member {@code i % members}. */
    private List<Split> deal(IntPredicate wanted, ConnectorContext context) {
        int tasks = context.parallelism();
        List<List<Integer>> shares =
                Stream.<List<Integer>>generate(ArrayList::new).limit(tasks).toList();
        try (StoreAccess access = StoreAccess.toMap(map, other, context)) {
            List<Integer> owners = access.stores().owners();
            int members = access.stores().hazelcast().getCluster().getMembers().size();
            for (int partition = 0; partition < owners.size(); partition++) {
                int owner = owners.get(partition);
                boolean hasLocalTask = other == null && owner >= 0 && owner < Math.min(tasks, members);
                int best = hasLocalTask ? owner : 0;
                for (int task = best; task < tasks; task += hasLocalTask ? members : 1) {
                    best = shares.get(task).size() < shares.get(best).size() ? task : best;
                }
                if (wanted.test(partition)) {
                    shares.get(best).add(partition);
                }
            }
        }
        return IntStream.range(0, tasks)
                .mapToObj(task -> new Split(Integer.toString(task), new Unread(shares.get(task))))
                .toList();
    }

    @Override
    public SplitReader<Map.Entry<K, V>> open(Split split, ConnectorContext context) {
        return new Reader<>(StoreAccess.toMap(map, other, context), map, (Unread) split.position());
    }

    private static final class Reader<K, V> implements SplitReader<Map.Entry<K, V>> {
        private final StoreAccess access;
        private final String name;
        private final ArrayDeque<Integer> unread;

        /** What is left of the first unread partition, once it is open. */
        private Iterator<Map.Entry<Object, Object>> entries = Collections.emptyIterator();

        private boolean isWithinPartition;

        Reader(StoreAccess access, String name, Unread position) {
            this.access = access;
            this.name = name;
            this.unread = new ArrayDeque<>(position.partitions);
        }

        @Override
        public boolean hasNext() {
            while (!entries.hasNext() && !unread.isEmpty()) {
                IMap<Object, Object> map = access.stores().hazelcast().getMap(name);
                entries = Instances.entries(map, unread.getFirst());
                leaveIfRead();
            }
            return !unread.isEmpty();
        }

        @Override
        public Map.Entry<K, V> next() {
            Map.Entry<Object, Object> stored = entries.next();
            isWithinPartition = true;
            leaveIfRead();
            return access.stores().unbox(stored);
        }

        private void leaveIfRead() {
            if (!entries.hasNext()) {
                entries = Collections.emptyIterator();
                unread.removeFirst();
                isWithinPartition = false;
            }
        }

        @Override
        public boolean isFinished() {
            return unread.isEmpty();
        }

        @Override
        public boolean hasPosition() {
            return !isWithinPartition;
        }

        @Override
        public Object position() {
            return new Unread(List.copyOf(unread));
        }

        @Override
        public void close() {
            access.close();
        }
    }
}
