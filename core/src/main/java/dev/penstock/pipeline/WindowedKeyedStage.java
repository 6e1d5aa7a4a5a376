package dev.penstock.pipeline;

import dev.penstock.aggregate.Aggregate;
import dev.penstock.plan.Routing;
import dev.penstock.window.Window;
import dev.penstock.window.WindowResult;
import java.time.Duration;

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

    /** Emits one item of each key when its window ends. */
    public Stage<T> distinct() {
        return windowing.distinct(routing);
    }

    /** The events that came after all their windows had fired. They have no timestamps. */
    public Stage<T> lateEvents() {
        return windowing.lateEvents();
    }
}
