package dev.penstock.plan.step;

import dev.penstock.plan.Node;
import dev.penstock.plan.Step;
import dev.penstock.plan.Traits;
import dev.penstock.state.KeyedProcessor;
import dev.penstock.window.Window;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Calls a processor with state and timers for each key.
 *
 * @param window if not null, state and timers also belong to a window
 */
public record ProcessStep(
        String kind,
        KeyedProcessor<Object, Object, Object> processor,
        @Nullable Window window,
        boolean keyed) implements Step {

    /** A processor that can tell before it runs which states it uses. */
    public interface Declared {
        /** Whether any of them has a TTL. */
        boolean hasTtl();
    }

    @Override
    public boolean mayHaveTtl() {
        return !(processor instanceof Declared declared) || declared.hasTtl();
    }

    @Override
    public String stateSignature() {
        return (keyed ? "keyed " : "") + "state of " + kind
                + (window == null ? "" : " in windows, " + window.describe());
    }

    @Override
    public int maxParallelism() {
        return keyed ? Node.MAX_PARALLELISM : 1;
    }

    @Override
    public Traits output(List<Traits> inputs) {
        Traits input = Traits.merge(inputs);
        return window == null || window instanceof Window.Count ? input : input.requireTimed();
    }
}
