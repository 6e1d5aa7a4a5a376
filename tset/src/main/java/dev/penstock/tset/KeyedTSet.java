package dev.penstock.tset;

import static java.util.Objects.requireNonNull;

import dev.penstock.aggregate.Aggregate;
import dev.penstock.aggregate.Aggregates;
import dev.penstock.function.BiFn;
import dev.penstock.pipeline.Partitioner;
import dev.penstock.window.Window;
import java.util.List;

/** A set of tuples that can be grouped by their keys, which compare by content. Results keep the parallelism. */
public final class KeyedTSet<K, V> extends TSet<Tuple<K, V>> {
    KeyedTSet(Definition<Tuple<K, V>> definition) {
        super(definition);
    }

    /** Reduces the values of each key of a batch. The function must be associative and commutative. */
    public KeyedTSet<K, V> keyedReduce(BiFn<? super V, ? super V, ? extends V> reducer) {
        return grouped("keyedReduce", Values.reducing(reducer));
    }

    /** Lists the values of each key of a batch. */
    public KeyedTSet<K, List<V>> keyedGather() {
        return grouped("keyedGather", Values.of(Aggregates.<V>toList()));
    }

    /** Aggregates the values of each key of a batch. */
    public <R> KeyedTSet<K, R> keyedAggregate(Aggregate<? super V, ?, R> aggregate) {
        return grouped("keyedAggregate", Values.of(aggregate));
    }

    private <R> KeyedTSet<K, R> grouped(String kind, Aggregate<Tuple<?, V>, ?, R> aggregate) {
        definition.environment.requireBatch(kind, "Use keyedWindow first.");
        return new KeyedTSet<>(definition.then(
                kind,
                (stage, scope) -> stage.groupingKey(Tuple::key)
                        .aggregate(aggregate)
                        .setName(scope.name())
                        .setParallelism(getParallelism())
                        .map(entry -> new Tuple<>(entry.getKey(), entry.getValue()))));
    }

    /** Joins two batches: for each pair of tuples with one key, that key and a tuple of this value and the other. */
    public <U> KeyedTSet<K, Tuple<V, U>> join(KeyedTSet<K, U> other) {
        definition.environment.requireBatch("join", "Give the smaller side to a function with addInput.");
        int tasks = Math.max(getParallelism(), other.getParallelism());
        return new KeyedTSet<>(new Definition<>(
                definition.environment,
                "join",
                tasks,
                List.of(definition, other.definition),
                (graph, scope) -> graph.stage(definition)
                        .groupingKey(Tuple::key)
                        .join(
                                graph.stage(other.definition).groupingKey(Tuple::key),
                                (left, right) -> new Tuple<>(left.key(), new Tuple<>(left.value(), right.value())))
                        .setName(scope.name())
                        .setParallelism(tasks)));
    }

    /** Moves each tuple to the partition that the partitioner picks for its key. */
    public KeyedTSet<K, V> keyedPartition(Partitioner<? super K> partitioner) {
        requireNonNull(partitioner);
        return new KeyedTSet<>(
                partition((tuple, partitions) -> partitioner.partition(tuple.key(), partitions)).definition);
    }

    /** Divides the values of each key into windows. A stream without timestamps goes by when they were read. */
    public WindowedTSet<K, V> keyedWindow(Window window) {
        return WindowedTSet.byKey(definition, window);
    }

    @Override
    public KeyedTSet<K, V> cache() {
        super.cache();
        return this;
    }

    @Override
    public KeyedTSet<K, V> addInput(String name, TSet<?> input) {
        super.addInput(name, input);
        return this;
    }

    @Override
    public KeyedTSet<K, V> setName(String name) {
        super.setName(name);
        return this;
    }
}
