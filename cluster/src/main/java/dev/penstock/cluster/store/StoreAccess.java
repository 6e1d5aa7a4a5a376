package dev.penstock.cluster.store;

import dev.penstock.cluster.net.Instances;
import dev.penstock.cluster.wire.Encoding;
import dev.penstock.io.ConnectorContext;
import dev.penstock.job.ClientConfig;
import org.jspecify.annotations.Nullable;

/** One reader's or writer's way to a cluster's maps and lists: the job's own, or a client that it closes. */
record StoreAccess(Stores stores, boolean isClient) implements AutoCloseable {
    /** Each task that reaches another cluster has a client, with threads and connections of its own. */
    private static final int MAX_CLIENTS = 4;

    static int maxParallelism(@Nullable ClientConfig other) {
        return other == null ? Integer.MAX_VALUE : MAX_CLIENTS;
    }

    static StoreAccess toMap(String name, @Nullable ClientConfig other, ConnectorContext context) {
        return other == null
                ? new StoreAccess(((ClusterMap<?, ?>) context.map(name)).stores, false)
                : connect(other, context);
    }

    static StoreAccess toList(String name, @Nullable ClientConfig other, ConnectorContext context) {
        return other == null
                ? new StoreAccess(((ClusterList<?>) context.list(name)).stores, false)
                : connect(other, context);
    }

    private static StoreAccess connect(ClientConfig other, ConnectorContext context) {
        ClassLoader classes = Thread.currentThread().getContextClassLoader();
        Encoding encoding = new Encoding(context.codecs());
        return new StoreAccess(
                new Stores(Instances.connect(other, classes), other.getSecretFile() == null ? null : encoding), true);
    }

    @Override
    public void close() {
        if (isClient) {
            stores.hazelcast().shutdown();
        }
    }
}
