package dev.penstock.pipeline;

import static dev.penstock.pipeline.Draft.untyped;

import dev.penstock.aggregate.Aggregate;
import dev.penstock.aggregate.Aggregates;
import dev.penstock.dag.Processor;
import dev.penstock.dag.ProcessorStep;
import dev.penstock.dag.ProcessorSupplier;
import dev.penstock.engine.op.aggregate.AggregateStep;
import dev.penstock.engine.op.aggregate.DistinctStep;
import dev.penstock.engine.op.aggregate.RollingAggregateStep;
import dev.penstock.engine.op.join.JoinPairs;
import dev.penstock.engine.op.join.JoinStep;
import dev.penstock.engine.op.join.StreamJoinStep;
import dev.penstock.engine.op.process.ProcessStep;
import dev.penstock.function.BiFn;
import dev.penstock.function.SupplierFn;
import dev.penstock.function.TriFn;
import dev.penstock.internal.Millis;
import dev.penstock.operator.Routing;
import dev.penstock.plan.Step;
import dev.penstock.state.KeyedProcessor;
import dev.penstock.state.StateSpec;
import dev.penstock.state.StateSpecs;
import dev.penstock.state.ValueState;
import dev.penstock.window.Window;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A stage grouped by a key. All items of a key reach one task; those from one source split, in the order read. */
public final class KeyedStage<K, T> {
    final Stage<T> stage;
    final Routing routing;

    KeyedStage(Stage<T> stage, Routing routing) {
        this.stage = stage;
        this.routing = routing;
    }

    /** Aggregates the items of each key, and emits the results when the bounded input ends. */
    public <R> Stage<Map.Entry<K, R>> aggregate(Aggregate<? super T, ?, R> aggregate) {
        return stage.then(new AggregateStep(untyped(aggregate), true), routing);
    }

    /** Reduces the items of each key with an associative function, which may add into its first argument. */
    public Stage<Map.Entry<K, T>> reduce(BiFn<? super T, ? super T, ? extends T> reducer) {
        return aggregate(Aggregates.<T>reducing(reducer));
    }

    /** Emits the key's result so far after each item. */
    public <R> Stage<Map.Entry<K, R>> rollingAggregate(Aggregate<? super T, ?, R> aggregate) {
        return stage.then(new RollingAggregateStep(untyped(aggregate)), routing);
    }

    /** Calls a processor for each item, with state and timers that belong to the item's key. */
    public <R> Stage<R> process(KeyedProcessor<K, ? super T, R> processor) {
        return stage.then(new ProcessStep("process", untyped(processor), null, true), routing);
    }

    /** Maps each item with the help of a mutable object, which is made on its key's first item and kept for good. */
    public <S, R> Stage<R> mapStateful(
            SupplierFn<? extends S> create, TriFn<? super S, ? super K, ? super T, ? extends @Nullable R> function) {
        return mapStateful(StateSpecs.value("state"), create, function);
    }

    /** As {@link #mapStateful(SupplierFn, TriFn)}, but an object is dropped when its key has had no item for the TTL. */
    public <S, R> Stage<R> mapStateful(
            Duration ttl,
            SupplierFn<? extends S> create,
            TriFn<? super S, ? super K, ? super T, ? extends @Nullable R> function) {
        return mapStateful(StateSpecs.value("state", ttl), create, function);
    }

    private <R> Stage<R> mapStateful(StateSpec<ValueState<Object>> spec, Object create, Object function) {
        StatefulMapper mapper = new StatefulMapper(spec, untyped(create), untyped(function));
        return stage.then(new ProcessStep("mapStateful", mapper, null, true), routing);
    }

    /**
     * Pairs the items of two streams, which may be endless, that have one key and are less than a TTL apart. That is in
     * event time, or by the wall clock if either stream has no timestamps.
     */
    public <U, R> Stage<R> join(
            KeyedStage<? extends K, U> other,
            Duration ttl,
            BiFn<? super T, ? super U, ? extends @Nullable R> function) {
        return joined(new StreamJoinStep.Expiring(Millis.positive("A TTL", ttl), untyped(function)), other);
    }

    /** Pairs each item with the other stage's items of its key that are at most {@code within} before or after it. */
    public <U, R> Stage<R> intervalJoin(
            KeyedStage<? extends K, U> other,
            Duration within,
            BiFn<? super T, ? super U, ? extends @Nullable R> function) {
        return intervalJoin(other, within.negated(), within, function);
    }

    /**
     * Pairs each item with the other stage's items of its key that are between {@code from} and {@code to} after it. Both
     * bounds are inclusive, and negative ones look back. A pair has the later of its two times.
     */
    public <U, R> Stage<R> intervalJoin(
            KeyedStage<? extends K, U> other,
            Duration from,
            Duration to,
            BiFn<? super T, ? super U, ? extends @Nullable R> function) {
        return joined(StreamJoinStep.Interval.between(from, to, false, untyped(function)), other);
    }

    /** As {@link #intervalJoin(KeyedStage, Duration, BiFn)}, and an item that finds no partner is paired with null. */
    public <U, R> Stage<R> leftIntervalJoin(
            KeyedStage<? extends K, U> other,
            Duration within,
            BiFn<? super T, ? super @Nullable U, ? extends @Nullable R> function) {
        return leftIntervalJoin(other, within.negated(), within, function);
    }

    /**
     * As {@link #intervalJoin(KeyedStage, Duration, Duration, BiFn)}, and an item that finds no partner is paired with null,
     * at its own time, once the watermark has passed its interval.
     */
    public <U, R> Stage<R> leftIntervalJoin(
            KeyedStage<? extends K, U> other,
            Duration from,
            Duration to,
            BiFn<? super T, ? super @Nullable U, ? extends @Nullable R> function) {
        return joined(StreamJoinStep.Interval.between(from, to, true, untyped(function)), other);
    }

    /**
     * Pairs each item, once the watermark has passed it, with the latest of its key's versions that is not after it. An item
     * that has none gives no result.
     */
    public <U, R> Stage<R> asOfJoin(
            KeyedStage<? extends K, U> versions, BiFn<? super T, ? super U, ? extends @Nullable R> function) {
        return joined(new StreamJoinStep.AsOf(false, untyped(function)), versions);
    }

    /** As {@link #asOfJoin}, and an item that has no version is paired with null. */
    public <U, R> Stage<R> leftAsOfJoin(
            KeyedStage<? extends K, U> versions, BiFn<? super T, ? super @Nullable U, ? extends @Nullable R> function) {
        return joined(new StreamJoinStep.AsOf(true, untyped(function)), versions);
    }

    private <R> Stage<R> joined(Step step, KeyedStage<?, ?> other) {
        Pipeline pipeline = stage.draft.pipeline;
        return pipeline.stage(step, stage.link(pipeline, 0, routing), other.stage.link(pipeline, 1, other.routing));
    }

    /** Divides the items of each key into windows. */
    public WindowedKeyedStage<K, T> window(Window window) {
        return new WindowedKeyedStage<>(stage, routing, window);
    }

    /** Runs the items through processors of the DAG API, which a function such as a constructor makes. */
    public <R> Stage<R> customTransform(String name, SupplierFn<? extends Processor> processor) {
        return customTransform(name, ProcessorSupplier.of(processor));
    }

    /** Runs the items through processors of the DAG API. All items of a key reach the same one. */
    public <R> Stage<R> customTransform(String name, ProcessorSupplier processors) {
        return stage.<R>then(ProcessorStep.of(processors), routing).setName(name);
    }

    /** Joins two bounded stages, on disk if need be: one result for each pair with equal keys, unless it is null. */
    public <U, R> Stage<R> join(KeyedStage<K, U> right, BiFn<? super T, ? super U, ? extends @Nullable R> function) {
        return boundedJoin(JoinPairs.Kind.INNER, right, function);
    }

    /** As {@link #join}, and pairs each item of this stage that has no partner with null. */
    public <U, R> Stage<R> leftJoin(
            KeyedStage<K, U> right, BiFn<? super T, ? super @Nullable U, ? extends @Nullable R> function) {
        return boundedJoin(JoinPairs.Kind.LEFT, right, function);
    }

    /** As {@link #join}, and pairs each item of either stage that has no partner with null. */
    public <U, R> Stage<R> fullJoin(
            KeyedStage<K, U> right, BiFn<? super @Nullable T, ? super @Nullable U, ? extends @Nullable R> function) {
        return boundedJoin(JoinPairs.Kind.FULL, right, function);
    }

    private <R> Stage<R> boundedJoin(JoinPairs.Kind kind, KeyedStage<K, ?> right, Object function) {
        return joined(new JoinStep(kind, untyped(function)), right);
    }

    /** Keeps the first item of each key. It remembers every key that it has seen. */
    public Stage<T> distinct() {
        return stage.then(new DistinctStep(), routing);
    }
}
