package dev.penstock.tset;

import dev.penstock.cluster.wire.Encoding;
import dev.penstock.io.ConnectorContext;
import dev.penstock.io.Sink;
import dev.penstock.io.SinkWriter;
import dev.penstock.job.JobConfig;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Keeps each task's items in its own process, as chunks: arrays of items, or else their encoding. */
record CacheSink<T>(Cache cache, JobConfig config) implements CacheConnector, Sink<T> {
    private static final int CHUNK_ITEMS = 1024;

    @Override
    public SinkWriter<T> open(ConnectorContext context) {
        List<Object> chunks = Collections.synchronizedList(new ArrayList<>());
        cache.here().put(context.index(), chunks);
        Encoding encoding = cache.mustEncode() ? encoding() : null;
        return new SinkWriter<>() {
            private final List<T> items = new ArrayList<>();

            @Override
            public void write(T item) {
                items.add(item);
                if (items.size() == CHUNK_ITEMS) {
                    flush();
                }
            }

            @Override
            public void flush() {
                if (!items.isEmpty()) {
                    chunks.add(encoding == null ? items.toArray() : encoding.encode(items.toArray()));
                    items.clear();
                }
            }
        };
    }
}
