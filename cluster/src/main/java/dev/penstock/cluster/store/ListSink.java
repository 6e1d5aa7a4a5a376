package dev.penstock.cluster.store;

import dev.penstock.io.ConnectorContext;
import dev.penstock.io.Sink;
import dev.penstock.io.SinkWriter;
import dev.penstock.job.ClientConfig;
import org.jspecify.annotations.Nullable;

/** Adds items to a distributed list. */
record ListSink<T>(String list, @Nullable ClientConfig other) implements Sink<T>, StoreConnector {
    @Override
    public String name() {
        return "listSink(" + list + ")";
    }

    @Override
    public int maxParallelism() {
        return StoreAccess.maxParallelism(other);
    }

    @Override
    public SinkWriter<T> open(ConnectorContext context) {
        StoreAccess access = StoreAccess.toList(list, other, context);
        return new BulkWriter<>(
                access, item -> {}, items -> access.stores().<T>list(list).addAll(items));
    }
}
