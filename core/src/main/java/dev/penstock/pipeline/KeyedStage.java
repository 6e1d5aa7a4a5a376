package dev.penstock.pipeline;

import static dev.penstock.pipeline.Draft.untyped;

import dev.penstock.aggregate.Aggregate;
import dev.penstock.aggregate.Aggregates;
import dev.penstock.function.BiFn;
import dev.penstock.plan.Routing;
import dev.penstock.plan.step.AggregateStep;
import dev.penstock.plan.step.DistinctStep;
import dev.penstock.plan.step.RollingAggregateStep;
import dev.penstock.window.Window;
import java.util.Map;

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

    /** Reduces the items of each key with an associative function that alters neither argument. */
    public Stage<Map.Entry<K, T>> reduce(BiFn<? super T, ? super T, ? extends T> reducer) {
        return aggregate(Aggregates.<T>reducing(reducer));
    }

    /** Emits the key's result so far after each item. */
    public <R> Stage<Map.Entry<K, R>> rollingAggregate(Aggregate<? super T, ?, R> aggregate) {
        return stage.then(new RollingAggregateStep(untyped(aggregate)), routing);
    }

    /** Divides the items of each key into windows. */
    public WindowedKeyedStage<K, T> window(Window window) {
        return new WindowedKeyedStage<>(stage, routing, window);
    }

    /** Keeps the first item of each key. It remembers every key that it has seen. */
    public Stage<T> distinct() {
        return stage.then(new DistinctStep(), routing);
    }
}
