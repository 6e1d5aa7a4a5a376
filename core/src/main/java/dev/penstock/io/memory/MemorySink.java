package dev.penstock.io.memory;

import dev.penstock.io.BadRecordException;
import dev.penstock.io.Connector;
import dev.penstock.io.ConnectorContext;
import dev.penstock.io.Sink;
import dev.penstock.io.SinkWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The sinks that never leave memory. */
public interface MemorySink<T> extends Sink<T> {
    @Override
    default boolean mayBlock() {
        return false;
    }

    record Noop<T>() implements MemorySink<T>, SinkWriter<T> {
        @Override
        public String name() {
            return "noopSink";
        }

        @Override
        public SinkWriter<T> open(ConnectorContext context) {
            return this;
        }

        @Override
        public void write(T item) {}
    }

    record ToMap<K, V>(String map) implements MemorySink<Map.Entry<K, V>>, ClusterConnectors.Replaceable, HeldInMemory {
        @Override
        public Connector on(ClusterConnectors cluster) {
            return cluster.mapSink(map, null);
        }

        @Override
        public String name() {
            return "mapSink(" + map + ")";
        }

        @Override
        public SinkWriter<Map.Entry<K, V>> open(ConnectorContext context) {
            Map<K, V> target = context.map(map);
            return entry -> {
                if (entry.getKey() == null || entry.getValue() == null) {
                    throw new BadRecordException(
                            entry, new IllegalArgumentException("A map takes no null key or value"));
                }
                target.put(entry.getKey(), entry.getValue());
            };
        }
    }

    record ToList<T>(String list) implements MemorySink<T>, ClusterConnectors.Replaceable, HeldInMemory {
        /** Tasks add to the shared list in batches, so that they seldom meet at its lock. */
        private static final int BATCH_ITEMS = 1024;

        @Override
        public Connector on(ClusterConnectors cluster) {
            return cluster.listSink(list, null);
        }

        @Override
        public String name() {
            return "listSink(" + list + ")";
        }

        @Override
        public SinkWriter<T> open(ConnectorContext context) {
            List<T> target = context.list(list);
            List<T> batch = new ArrayList<>();
            return new SinkWriter<>() {
                @Override
                public void write(T item) {
                    batch.add(item);
                    if (batch.size() == BATCH_ITEMS) {
                        flush();
                    }
                }

                @Override
                public void flush() {
                    if (!batch.isEmpty()) {
                        target.addAll(batch);
                        batch.clear();
                    }
                }
            };
        }
    }
}
