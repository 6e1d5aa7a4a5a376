package dev.penstock.io.memory;

import dev.penstock.io.Connector;
import dev.penstock.io.Sink;
import dev.penstock.io.Source;
import dev.penstock.job.ClientConfig;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Internal: the map and list connectors that the cluster module provides. With no configuration they use the job's own cluster. */
public interface ClusterConnectors {
    <K, V> Source<Map.Entry<K, V>> mapSource(String name, @Nullable ClientConfig other);

    <T> Source<T> listSource(String name, @Nullable ClientConfig other);

    <K, V> Sink<Map.Entry<K, V>> mapSink(String name, @Nullable ClientConfig other);

    <T> Sink<T> listSink(String name, @Nullable ClientConfig other);

    /** A connector to the engine's own memory, which a cluster replaces with one to its distributed map or list. */
    interface Replaceable {
        /** The connector that does the same on a cluster. */
        Connector on(ClusterConnectors cluster);
    }
}
