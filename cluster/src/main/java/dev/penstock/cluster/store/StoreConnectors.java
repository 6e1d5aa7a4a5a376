package dev.penstock.cluster.store;

import dev.penstock.engine.op.sink.SinkStep;
import dev.penstock.engine.op.source.SourceStep;
import dev.penstock.io.Sink;
import dev.penstock.io.Source;
import dev.penstock.io.memory.ClusterConnectors;
import dev.penstock.job.ClientConfig;
import dev.penstock.plan.Node;
import dev.penstock.plan.Plan;
import dev.penstock.plan.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The map and list connectors. Core finds this as a service. */
public final class StoreConnectors implements ClusterConnectors {
    /** A plan in which connectors to the engine's maps and lists reach the cluster's. */
    @SuppressWarnings("unchecked") // A replacement has the item type of what it replaces.
    public Plan replaceIn(Plan plan) {
        List<Node> nodes = new ArrayList<>();
        for (Node node : plan.nodes()) {
            Step step = node.step();
            if (step instanceof SourceStep read && read.source() instanceof ClusterConnectors.Replaceable source) {
                step = new SourceStep(
                        (Source<?>) source.on(this),
                        read.timestamps(),
                        read.idleTimeoutMillis(),
                        read.advanceWhenIdle());
            } else if (step instanceof SinkStep write && write.sink() instanceof ClusterConnectors.Replaceable sink) {
                step = new SinkStep((Sink<Object>) sink.on(this));
            }
            nodes.add(new Node(step, node.inputs(), node.name(), node.parallelism(), node.perMember()));
        }
        return new Plan(nodes);
    }

    @Override
    public <K, V> Source<Map.Entry<K, V>> mapSource(String name, @Nullable ClientConfig other) {
        return new MapSource<>(name, other);
    }

    @Override
    public <T> Source<T> listSource(String name, @Nullable ClientConfig other) {
        return new ListSource<>(name, other);
    }

    @Override
    public <K, V> Sink<Map.Entry<K, V>> mapSink(String name, @Nullable ClientConfig other) {
        return new MapSink<>(name, other);
    }

    @Override
    public <T> Sink<T> listSink(String name, @Nullable ClientConfig other) {
        return new ListSink<>(name, other);
    }
}
