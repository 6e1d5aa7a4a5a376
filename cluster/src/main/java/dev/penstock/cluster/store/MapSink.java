package dev.penstock.cluster.store;

import dev.penstock.io.BadRecordException;
import dev.penstock.io.ConnectorContext;
import dev.penstock.io.Sink;
import dev.penstock.io.SinkWriter;
import dev.penstock.job.ClientConfig;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Puts entries into a distributed map. */
record MapSink<K, V>(String map, @Nullable ClientConfig other) implements Sink<Map.Entry<K, V>>, StoreConnector {
    @Override
    public String name() {
        return "mapSink(" + map + ")";
    }

    @Override
    public int maxParallelism() {
        return StoreAccess.maxParallelism(other);
    }

    @Override
    public SinkWriter<Map.Entry<K, V>> open(ConnectorContext context) {
        StoreAccess access = StoreAccess.toMap(map, other, context);
        return new BulkWriter<>(access, MapSink::check, entries -> {
            Map<K, V> latest = new LinkedHashMap<>();
            entries.forEach(entry -> latest.put(entry.getKey(), entry.getValue()));
            access.stores().<K, V>map(map).putAll(latest);
        });
    }

    private static void check(Map.Entry<?, ?> entry) throws BadRecordException {
        if (entry.getKey() == null || entry.getValue() == null) {
            throw new BadRecordException(entry, new IllegalArgumentException("A map takes no null key or value"));
        }
    }
}
