package dev.penstock.plan;

import java.util.List;

/**
 * What is known about a stream before it runs.
 *
 * @param bounded whether it ends
 * @param timed whether its items have timestamps
 * @param early whether it may hold early window results
 */
public record Traits(boolean bounded, boolean timed, boolean early) {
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
