package dev.penstock.pipeline;

import dev.penstock.aggregate.Aggregate;
import dev.penstock.engine.op.join.JoinPairs;
import dev.penstock.engine.op.process.ProcessStep;
import dev.penstock.function.BiFn;
import dev.penstock.operator.Routing;
import dev.penstock.state.KeyedProcessor;
import dev.penstock.window.Window;
import dev.penstock.window.WindowResult;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** A stage grouped by a key and divided into windows. */
public final class WindowedKeyedStage<K, T> {
    private final Windowing windowing;
    private final Routing routing;

    WindowedKeyedStage(Stage<T> stage, Routing routing, Window window) {
        this.windowing = new Windowing(stage, routing, window);
        this.routing = routing;
    }

    /** Has {@link #aggregate} also emit, this often by the wall clock, the results so far of open windows that changed. */
    public WindowedKeyedStage<K, T> setEarlyResults(Duration period) {
        windowing.setEarlyResults(period);
        return this;
    }

    /** Emits a result for each window and key that has items, at the time {@code end - 1}. */
    public <R> Stage<WindowResult<K, R>> aggregate(Aggregate<? super T, ?, R> aggregate) {
        return windowing.aggregate(aggregate);
    }

    /** Calls a processor for each item in each of its open windows, with state and timers that end with the window. */
    public <R> Stage<R> process(KeyedProcessor<K, ? super T, R> processor) {
        return windowing.finalOnly(
                new ProcessStep("windowProcess", Draft.untyped(processor), windowing.window, true), routing);
    }

    /** Emits one item of each key when its window ends. */
    public Stage<T> distinct() {
        return windowing.distinct(routing);
    }

    /** Emits a result for each pair of items, from this stage and another, that share a key and a window. */
    public <U, R> Stage<R> join(KeyedStage<K, U> other, BiFn<? super T, ? super U, ? extends @Nullable R> function) {
        return windowing.join(other, JoinPairs.Kind.INNER, function);
    }

    /** As {@link #join}, and pairs this stage's unmatched items with null. */
    public <U, R> Stage<R> leftJoin(
            KeyedStage<K, U> other, BiFn<? super T, ? super @Nullable U, ? extends @Nullable R> function) {
        return windowing.join(other, JoinPairs.Kind.LEFT, function);
    }

    /** As {@link #join}, and pairs the unmatched items of either stage with null. */
    public <U, R> Stage<R> fullJoin(
            KeyedStage<K, U> other, BiFn<? super @Nullable T, ? super @Nullable U, ? extends @Nullable R> function) {
        return windowing.join(other, JoinPairs.Kind.FULL, function);
    }

    /** The events that came after all their windows had fired. They have no timestamps. */
    public Stage<T> lateEvents() {
        return windowing.lateEvents(/* ofOther= */ false);
    }

    /** As {@link #lateEvents}, for the other stage of a join. */
    public Stage<Object> lateEventsOfOther() {
        return windowing.lateEvents(/* ofOther= */ true);
    }
}
