package dev.penstock.operator;

import dev.penstock.function.Fn;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What is known about a stream before it runs.
 *
 * @param bounded whether it ends
 * @param timed whether its items have timestamps
 * @param early whether it may hold early window results
 * @param partitionedBy a key function, if each item is in the task that owns its key; only the planner sets it
 */
public record Traits(
        boolean bounded,
        boolean timed,
        boolean early,
        @Nullable Fn<Object, ?> partitionedBy) {
    /** The traits of a stream whose items may be in any task. */
    public Traits(boolean bounded, boolean timed, boolean early) {
        this(bounded, timed, early, null);
    }

    /** These traits, for a stream that is partitioned by a key or, with null, by none. */
    public Traits partitionedBy(@Nullable Fn<Object, ?> key) {
        return new Traits(bounded, timed, early, key);
    }

    /** The traits of several streams taken together. */
    public static Traits merge(List<Traits> streams) {
        Traits merged = new Traits(true, !streams.isEmpty(), false);
        for (Traits stream : streams) {
            merged = new Traits(
                    merged.bounded && stream.bounded, merged.timed && stream.timed, merged.early || stream.early);
        }
        return merged;
    }

    /** These traits, with or without timestamps. */
    public Traits withTime(boolean timed) {
        return new Traits(bounded, timed, early);
    }

    /** Refuses a step that emits only when its input ends, if this stream does not. */
    public Traits requireBounded(String remedy) {
        if (!bounded) {
            throw new IllegalArgumentException("would never emit, because its input never ends. " + remedy);
        }
        return this;
    }

    /** Refuses a step that needs event time, if this stream has none. */
    public Traits requireTimed() {
        if (!timed) {
            throw new UntimedException();
        }
        return this;
    }

    /** A step needs event time, and its input has none. */
    public static final class UntimedException extends IllegalArgumentException {
        private UntimedException() {
            super("needs timestamps, and its input has none. Use withTimestamps, withNativeTimestamps or"
                    + " withIngestionTimestamps on a stream source, or addTimestamps on a stage.");
        }
    }
}
