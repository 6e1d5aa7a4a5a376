package dev.penstock.plan.step;

import dev.penstock.aggregate.Aggregate;
import dev.penstock.plan.Node;
import dev.penstock.plan.Step;
import dev.penstock.plan.Traits;
import dev.penstock.window.Window;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Aggregates in windows, and emits a {@link WindowResult} for each window and key.
 *
 * @param earlyMillis the time between early results, or 0 for none
 * @param followUp makes something else of the results, as a windowed distinct does
 */
public record WindowStep(
        String kind,
        Window window,
        Aggregate<Object, ?, ?> aggregate,
        boolean keyed,
        long earlyMillis,
        @Nullable StatelessStep followUp)
        implements Step {

    /** Whether senders may fold its input. Early results must see every event that has been read. */
    public boolean canFold() {
        return earlyMillis == 0 && window.isFixed();
    }

    @Override
    public String stateSignature() {
        return (keyed ? "keyed " : "") + aggregate.name() + " in windows, " + window.describe();
    }

    @Override
    public int maxParallelism() {
        return keyed ? Node.MAX_PARALLELISM : 1;
    }

    @Override
    public Traits output(List<Traits> inputs) {
        Traits input = Traits.merge(inputs);
        if (!(window instanceof Window.Count)) {
            input.requireTimed();
        }
        return new Traits(input.bounded(), input.timed(), earlyMillis > 0);
    }
}
