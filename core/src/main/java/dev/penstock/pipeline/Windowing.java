package dev.penstock.pipeline;

import static java.util.Objects.requireNonNull;

import dev.penstock.aggregate.Aggregate;
import dev.penstock.engine.op.join.JoinPairs;
import dev.penstock.engine.op.stateless.StatelessStep;
import dev.penstock.engine.op.window.WindowJoinStep;
import dev.penstock.engine.op.window.WindowStep;
import dev.penstock.function.BiFn;
import dev.penstock.function.Fn;
import dev.penstock.internal.Millis;
import dev.penstock.operator.Operator;
import dev.penstock.operator.OperatorContext;
import dev.penstock.operator.Routing;
import dev.penstock.operator.Traits;
import dev.penstock.plan.Link;
import dev.penstock.plan.Step;
import dev.penstock.window.Window;
import dev.penstock.window.WindowResult;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What keyed and unkeyed windowed stages share: their window, its options, and the node whose late events they give. */
final class Windowing {
    final Stage<?> input;
    final Window window;
    private final Routing routing;
    private long earlyMillis;

    /** The first step that was made of these windows, or the place that {@code lateEvents} keeps for it. */
    private @Nullable Draft first;

    /** Keeps the place of a step whose late events were asked for first. */
    private record Unfinished() implements Step {
        @Override
        public String kind() {
            return "window";
        }

        @Override
        public Operator createOperator(OperatorContext context) {
            throw new IllegalStateException("The planner refuses this step");
        }

        @Override
        public Traits output(List<Traits> inputs) {
            throw new IllegalArgumentException("has lateEvents(), but no aggregate, process, distinct or join.");
        }
    }

    Windowing(Stage<?> input, Routing routing, Window window) {
        this.input = input;
        this.routing = routing;
        this.window = requireNonNull(window);
    }

    void setEarlyResults(Duration period) {
        if (window instanceof Window.Count) {
            throw new IllegalArgumentException("Count windows have no early results; use rollingAggregate");
        }
        if (first != null && !(first.step instanceof Unfinished)) {
            throw new IllegalStateException("Call setEarlyResults before aggregate");
        }
        earlyMillis = Millis.positive("The period of early results", period);
    }

    <R> Stage<R> aggregate(Aggregate<?, ?, ?> aggregate) {
        boolean keyed = routing.kind() == Routing.Kind.BY_KEY;
        return add(new WindowStep("window", window, Draft.untyped(aggregate), keyed, earlyMillis, null), routing);
    }

    /** Keeps the first item of each key that the routing gives. */
    <R> Stage<R> distinct(Routing byKey) {
        StatelessStep item = new StatelessStep.Mapper("result", result -> ((WindowResult<?, ?>) result).result());
        return finalOnly(new WindowStep("windowDistinct", window, new FirstItem(), true, 0, item), byKey);
    }

    <R> Stage<R> join(KeyedStage<?, ?> other, JoinPairs.Kind pairing, BiFn<?, ?, ?> function) {
        if (window instanceof Window.Count) {
            throw new IllegalArgumentException(
                    "A join needs windows of time: two inputs have no common order to count in");
        }
        Link right = other.stage.link(input.draft.pipeline, 1, other.routing);
        return finalOnly(new WindowJoinStep(window, pairing, Draft.untyped(function)), routing, right);
    }

    /** Adds a step that has no early results. It reads the windowed stage first, and then any other inputs. */
    <R> Stage<R> finalOnly(Step step, Routing byKey, Link... others) {
        if (earlyMillis > 0) {
            throw new IllegalArgumentException(
                    "Only aggregate has early results, since only it can mark them as early");
        }
        return add(step, byKey, others);
    }

    private <R> Stage<R> add(Step step, Routing by, Link... others) {
        Pipeline pipeline = input.draft.pipeline;
        Draft draft = first != null && first.step instanceof Unfinished ? first : pipeline.add(step);
        draft.step = step;
        draft.inputs.clear();
        draft.inputs.add(input.link(pipeline, 0, by));
        for (Link other : others) {
            if (other.from() > draft.id) {
                throw new IllegalStateException("Call lateEvents after join");
            }
            draft.inputs.add(other);
        }
        first = first == null ? draft : first;
        return new Stage<>(draft);
    }

    /** The late events of the windowed stage itself, or of the other side of its join. */
    @SuppressWarnings("NullAway") // The result type is nullable, which NullAway does not read from a type argument.
    <T> Stage<T> lateEvents(boolean ofOther) {
        if (first == null) {
            first = input.draft.pipeline.add(new Unfinished());
        }
        Fn<Object, ?> side = ofOther
                ? item -> item instanceof WindowJoinStep.Right right ? right.item() : null
                : item -> item instanceof WindowJoinStep.Right ? null : item;
        Link late = new Link(first.id, Link.LATE, 0, Routing.FORWARD, 0);
        return first.pipeline.stage(new StatelessStep.Mapper("lateEvents", side), late);
    }
}
