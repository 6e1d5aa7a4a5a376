package dev.penstock.pipeline;

import dev.penstock.aggregate.Aggregate;
import dev.penstock.aggregate.Aggregates;
import dev.penstock.engine.op.process.ProcessStep;
import dev.penstock.engine.op.stateless.StatelessStep;
import dev.penstock.engine.op.window.WindowStep;
import dev.penstock.operator.Routing;
import dev.penstock.state.KeyedProcessor;
import dev.penstock.window.Window;
import dev.penstock.window.WindowResult;
import java.time.Duration;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A stage in windows that are not divided by key. Its results have a null key. */
public final class WindowedStage<T> {
    private final Windowing windowing;

    WindowedStage(Stage<T> stage, Window window) {
        this.windowing = new Windowing(stage, Routing.TO_ONE, window);
    }

    /** Has {@link #aggregate} also emit, this often by the wall clock, the results so far of open windows that changed. */
    public WindowedStage<T> setEarlyResults(Duration period) {
        windowing.setEarlyResults(period);
        return this;
    }

    /** Emits a result for each window that has items, at the time {@code end - 1}. */
    public <R> Stage<WindowResult<@Nullable Void, R>> aggregate(Aggregate<? super T, ?, R> aggregate) {
        return windowing.aggregate(aggregate);
    }

    /** Calls a processor for each item in each of its open windows, with state and timers that end with the window. */
    public <R> Stage<R> process(KeyedProcessor<@Nullable Void, ? super T, R> processor) {
        return windowing.finalOnly(
                new ProcessStep("windowProcess", Draft.untyped(processor), windowing.window, false), Routing.TO_ONE);
    }

    /** Emits one of each set of equal items when their window ends. */
    public Stage<T> distinct() {
        if (windowing.window.isFixed()) {
            return windowing.distinct(Routing.byKey(item -> item));
        }
        StatelessStep items = new StatelessStep.FlatMap(result -> (Set<?>) ((WindowResult<?, ?>) result).result());
        return windowing.finalOnly(
                new WindowStep("windowDistinct", windowing.window, Aggregates.toSet(), false, 0, items),
                Routing.TO_ONE);
    }

    /** The events that came after all their windows had fired. They have no timestamps. */
    public Stage<T> lateEvents() {
        return windowing.lateEvents(/* ofOther= */ false);
    }
}
